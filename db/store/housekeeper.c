#include "store/housekeeper.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "store/exporting.h"
#include "store/pruning.h"
#include "store/sql.h"

enum { NAP_MS = 100, NAPS_AFTER_EXPORTING = 1, NAPS_AFTER_PRUNING = 10, NAPS_AFTER_FAILING = 20 };

/* Work that is done in rounds of short steps. */
typedef struct chore {
    const char *name;
    bool (*step)(fs_housekeeper *self, bool *is_round_over, fs_error *error);
    int naps_between_rounds;
    int naps_left;
    bool has_round_failed;
    bool is_failing; /* Until a whole round succeeds. */
} chore;

struct fs_housekeeper {
    fs_housekeeper_def def;
    pthread_t thread;
    atomic_bool is_stopping;

    /* The thread's, until it ends. */
    fs_store *store;
    chore chores[2];
    size_t chore_count;
    fs_exporting exporting;
    fs_pruning_batch batch;
    bool is_sweeping;
};

static bool export_one(fs_housekeeper *self, bool *is_round_over, fs_error *error)
{
    bool ok = fs_exporting_step(&self->exporting, error);
    *is_round_over = self->exporting.last_tried == 0;
    if (!*is_round_over)
        fs_sql_give_way();
    return ok;
}

static bool prune_some(fs_housekeeper *self, bool *is_round_over, fs_error *error)
{
    bool ok;
    if (self->is_sweeping) {
        ok = fs_pruning_sweep(self->store, is_round_over, error);
    } else {
        ok = fs_pruning_find_old(self->store, self->def.keep_days, &self->batch, error) &&
             fs_pruning_remove(self->store, &self->batch, error);
        self->is_sweeping = self->batch.count == 0;
    }
    if (!ok || *is_round_over) {
        *is_round_over = true;
        self->is_sweeping = false;
        self->batch.count = 0;
    }
    return ok;
}

static void take_step(fs_housekeeper *self, chore *work)
{
    fs_error news;
    bool is_round_over = false;
    if (!work->step(self, &is_round_over, &news)) {
        fs_error_prepend(&news, "%s has failed, and will be tried again: ", work->name);
        if (!work->is_failing)
            self->def.tell(news.message);
        work->is_failing = work->has_round_failed = true;
    }
    if (!is_round_over)
        return;
    if (work->is_failing && !work->has_round_failed) {
        fs_error_set(&news, "%s works again", work->name);
        self->def.tell(news.message);
    }
    work->is_failing = work->has_round_failed;
    work->has_round_failed = false;
    work->naps_left = work->is_failing ? NAPS_AFTER_FAILING : work->naps_between_rounds;
}

static void *work_until_stopped(void *argument)
{
    fs_housekeeper *self = argument;
    while (!self->is_stopping) {
        bool is_busy = false;
        for (chore *work = self->chores; work < self->chores + self->chore_count; work++) {
            if (work->naps_left == 0)
                take_step(self, work);
            is_busy |= work->naps_left == 0;
        }
        if (!is_busy)
            sqlite3_sleep(NAP_MS);
        /* While one chore is busy its steps stand in for naps, so the other still gets turns. */
        for (chore *work = self->chores; work < self->chores + self->chore_count; work++)
            work->naps_left -= work->naps_left > 0;
    }
    return NULL;
}

fs_housekeeper *fs_housekeeper_start(const fs_housekeeper_def *def, fs_error *error)
{
    fs_store *store = fs_store_open(def->database, FS_STORE_CHANGE, error);
    if (!store)
        return NULL;
    fs_housekeeper *self = fs_alloc(sizeof *self);
    self->def = *def;
    self->store = store;
    self->exporting = (fs_exporting){.store = store, .folder = def->export_folder};
    if (def->export_folder)
        self->chores[self->chore_count++] = (chore){
            .name = "exporting", .step = export_one, .naps_between_rounds = NAPS_AFTER_EXPORTING};
    if (def->keep_days >= 0)
        self->chores[self->chore_count++] = (chore){
            .name = "pruning", .step = prune_some, .naps_between_rounds = NAPS_AFTER_PRUNING};
    if (pthread_create(&self->thread, NULL, work_until_stopped, self) != 0)
        abort();
    return self;
}

static bool export_the_rest(fs_exporting *exporting, fs_error *error)
{
    bool ok = true;
    exporting->last_tried = 0;
    do
        ok = fs_exporting_step(exporting, error) && ok;
    while (exporting->last_tried != 0);
    return ok || fs_fail_in(error, "some matches are not exported, and wait for the next start: ");
}

bool fs_housekeeper_stop(fs_housekeeper *self, fs_error *error)
{
    self->is_stopping = true;
    pthread_join(self->thread, NULL);
    bool ok = !self->def.export_folder || export_the_rest(&self->exporting, error);
    fs_store_close(self->store);
    free(self);
    return ok;
}
