#include "store/housekeeper.h"

#include <stdlib.h>

#include "store/exporting.h"
#include "store/pruning.h"
#include "store/sql.h"

enum { NAP_MS = 100, NAPS_AFTER_EXPORTING = 1, NAPS_AFTER_PRUNING = 10, NAPS_AFTER_FAILING = 20 };

/* Work that is done in rounds of short steps. */
typedef struct chore {
    const char *name;
    const char *failing_code;
    const char *working_code;
    bool (*step)(fs_housekeeper *self, bool *is_round_over, fs_error *error);
    int naps_between_rounds;
    int naps_left;
    bool has_round_failed;
    bool is_failing; /* Until a whole round succeeds. */
} chore;

struct fs_housekeeper {
    fs_housekeeper_def def;
    fs_worker worker;
    atomic_bool is_stopping;

    /* The thread's, until it ends. */
    fs_store *store;
    chore chores[2];
    size_t chore_count;
    fs_exporting exporting;
    fs_pruning_batch batch;
    bool is_sweeping;
    bool has_exported_all;
    fs_error failure;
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
            self->def.tell(FS_NEWS_BAD, work->failing_code, news.message);
        work->is_failing = work->has_round_failed = true;
    }
    if (!is_round_over)
        return;
    if (work->is_failing && !work->has_round_failed) {
        fs_error_set(&news, "%s works again", work->name);
        self->def.tell(FS_NEWS_GOOD, work->working_code, news.message);
    }
    work->is_failing = work->has_round_failed;
    work->has_round_failed = false;
    work->naps_left = work->is_failing ? NAPS_AFTER_FAILING : work->naps_between_rounds;
}

static bool export_the_rest(fs_housekeeper *self)
{
    bool ok = true;
    self->exporting.last_tried = 0;
    do {
        if (fs_exporting_step(&self->exporting, &self->failure))
            self->worker.steps_done++;
        else
            ok = false;
    } while (self->exporting.last_tried != 0);
    return ok;
}

static void work_until_stopped(void *argument)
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
    self->has_exported_all = !self->def.export_folder || export_the_rest(self);
    fs_store_close(self->store);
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
        self->chores[self->chore_count++] = (chore){.name = "exporting",
                                                    .failing_code = "export_failing",
                                                    .working_code = "export_working",
                                                    .step = export_one,
                                                    .naps_between_rounds = NAPS_AFTER_EXPORTING};
    if (def->keep_days >= 0)
        self->chores[self->chore_count++] = (chore){.name = "pruning",
                                                    .failing_code = "prune_failing",
                                                    .working_code = "prune_working",
                                                    .step = prune_some,
                                                    .naps_between_rounds = NAPS_AFTER_PRUNING};
    fs_worker_start(&self->worker, work_until_stopped, self);
    return self;
}

fs_ending fs_housekeeper_stop(fs_housekeeper *self, int32_t patience_ms, fs_error *error)
{
    self->is_stopping = true;
    if (!fs_worker_join(&self->worker, patience_ms)) {
        fs_error_set(error, "exporting or pruning is unfinished, and waits for the next start");
        return FS_ENDING_STUCK;
    }
    bool ok = self->has_exported_all ||
              fs_fail(error, "some matches are not exported, and wait for the next start: %s",
                      self->failure.message);
    free(self);
    return ok ? FS_ENDING_CLEAN : FS_ENDING_FAILED;
}
