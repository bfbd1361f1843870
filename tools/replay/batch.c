#include "replay/batch.h"

#include <stdlib.h>
#include <uv.h>

#include "io/log.h"
#include "io/process.h"
#include "output/progress.h"
#include "replay/verify.h"

#define PROGRESS_WAKE_NS (100 * FS_NS_PER_MS)

/* All that is kept of a match while it is not running. */
typedef struct entry {
    const char *file;
    /* For a stored one. The texts end in a NUL. */
    int64_t number;
    fs_text id;
    fs_text room;
    fs_text revision;

    bool is_done;
    bool is_readable;
    fs_verdict verdict;
    char *output; /* The verdict or the error, until its turn comes. */
} entry;

struct fs_batch {
    fs_batch_def def;
    entry *entries;
    size_t count;
    size_t capacity;
    fs_arena texts;

    atomic_size_t taken;
    atomic_size_t finished;
    atomic_size_t ticks_run;
    uv_mutex_t lock; /* For each entry's `is_done`, which hands the rest of it over. */
    uv_cond_t one_is_done;
};

fs_batch *fs_batch_create(const fs_batch_def *def)
{
    fs_batch *batch = fs_alloc(sizeof *batch);
    batch->def = *def;
    if (uv_mutex_init(&batch->lock) != 0 || uv_cond_init(&batch->one_is_done) != 0)
        abort();
    return batch;
}

static void destroy(fs_batch *batch)
{
    uv_cond_destroy(&batch->one_is_done);
    uv_mutex_destroy(&batch->lock);
    fs_arena_free(&batch->texts);
    free(batch->entries);
    free(batch);
}

static void add(fs_batch *batch, entry added)
{
    batch->entries = fs_grow(batch->entries, &batch->capacity, batch->count + 1, sizeof added);
    batch->entries[batch->count++] = added;
}

void fs_batch_add_file(fs_batch *batch, const char *path)
{
    add(batch, (entry){.file = path});
}

void fs_batch_add_stored(fs_batch *batch, const fs_stored_match *match)
{
    add(batch, (entry){.number = match->number,
                       .id = fs_text_copy(&batch->texts, match->id),
                       .room = fs_text_copy(&batch->texts, match->room),
                       .revision = fs_text_copy(&batch->texts, match->revision)});
}

static bool verify_stored(const char *database, fs_store **store, const entry *match,
                          fs_verification *verification, fs_error *error)
{
    const fs_stored_match stored = {
        .number = match->number, .id = match->id, .room = match->room, .revision = match->revision};
    if (!*store)
        *store = fs_store_open(database, FS_STORE_READ, error);
    return *store && fs_verify_stored(*store, &stored, verification, error);
}

static void verify(fs_batch *batch, fs_store **store, fs_revision **last_revision, entry *match)
{
    fs_verification verification = {.expected = batch->def.expected,
                                    .ticks_run = &batch->ticks_run,
                                    .last_revision = last_revision};
    fs_error error;
    match->is_readable =
        match->file ? fs_verify_file(match->file, &verification, &error)
                    : verify_stored(batch->def.database, store, match, &verification, &error);
    match->verdict = verification.report.verdict;
    size_t size;
    FILE *output = open_memstream(&match->output, &size);
    if (!output)
        abort();
    if (match->is_readable)
        fs_verification_print(&verification, match->file, batch->def.is_json, output);
    else
        fputs(error.message, output);
    if (fclose(output) != 0)
        abort();
}

static void work(void *context)
{
    fs_batch *batch = context;
    fs_store *store = NULL;
    fs_revision *last_revision = NULL;
    for (size_t next = batch->taken++; next < batch->count; next = batch->taken++) {
        verify(batch, &store, &last_revision, &batch->entries[next]);
        batch->finished++;
        uv_mutex_lock(&batch->lock);
        batch->entries[next].is_done = true;
        uv_cond_signal(&batch->one_is_done);
        uv_mutex_unlock(&batch->lock);
    }
    fs_revision_destroy(last_revision);
    fs_store_close(store);
}

static bool wait_a_while_for(fs_batch *batch, const entry *match)
{
    uv_mutex_lock(&batch->lock);
    if (!match->is_done)
        (void)uv_cond_timedwait(&batch->one_is_done, &batch->lock, PROGRESS_WAKE_NS);
    bool is_done = match->is_done;
    uv_mutex_unlock(&batch->lock);
    return is_done;
}

static fs_batch_counts print_in_order(fs_batch *batch)
{
    fs_batch_counts counts = {.total = batch->count};
    fs_progress progress = fs_progress_start();
    for (size_t i = 0; i < batch->count; i++) {
        entry *match = &batch->entries[i];
        do
            fs_progress_show(&progress, "%zu of %zu matches done, %zu ticks run",
                             atomic_load(&batch->finished), batch->count,
                             atomic_load(&batch->ticks_run));
        while (!wait_a_while_for(batch, match));
        fs_progress_erase(&progress);
        if (match->is_readable) {
            counts.verdicts[match->verdict]++;
            fputs(match->output, stdout);
            fflush(stdout);
        } else {
            counts.unreadable++;
            fs_log("%s", match->output);
        }
        free(match->output);
    }
    return counts;
}

fs_batch_counts fs_batch_run(fs_batch *batch)
{
    size_t jobs = (size_t)(batch->def.jobs > 0 ? batch->def.jobs : fs_process_cores());
    uv_thread_t *threads = fs_alloc(jobs * sizeof *threads);
    size_t started = 0;
    /* jansson would otherwise seed itself in whichever threads came first. */
    json_object_seed(0);
    while (started < jobs && started < batch->count &&
           uv_thread_create(&threads[started], work, batch) == 0)
        started++;
    if (started == 0)
        work(batch);
    fs_batch_counts counts = print_in_order(batch);
    for (size_t i = 0; i < started; i++)
        uv_thread_join(&threads[i]);
    free(threads);
    destroy(batch);
    return counts;
}
