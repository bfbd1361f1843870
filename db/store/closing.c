#include "store/closing.h"

#include <stdlib.h>

static void close_store(void *store)
{
    fs_store_close(store);
}

/* Closing checkpoints, which may wait for the disk like any write. */
static fs_ending stop_store(fs_store *store, int32_t patience_ms, fs_error *error)
{
    fs_worker *closer = fs_alloc(sizeof *closer);
    fs_worker_start(closer, close_store, store);
    if (!fs_worker_join(closer, patience_ms)) {
        fs_error_set(error, "the database could not be closed");
        return FS_ENDING_STUCK;
    }
    free(closer);
    return FS_ENDING_CLEAN;
}

typedef struct outcome {
    fs_ending worst;
    fs_error latest;
    fs_error all;
} outcome;

static void note(outcome *so_far, fs_ending ending)
{
    if (ending == FS_ENDING_CLEAN)
        return;
    fs_error_append(&so_far->all, "%s%s", so_far->worst == FS_ENDING_CLEAN ? "" : "; ",
                    so_far->latest.message);
    so_far->worst = ending;
}

/* The first part to stick ends it: the others would wait as long again for the same disk. */
fs_ending fs_closing_run(const fs_closing_def *def, fs_error *error)
{
    outcome so_far = {0};
    if (def->watcher)
        fs_watcher_dismiss(def->watcher);
    if (def->journal)
        note(&so_far, fs_journal_stop(def->journal, def->patience_ms, &so_far.latest));
    if (def->housekeeper && so_far.worst != FS_ENDING_STUCK)
        note(&so_far, fs_housekeeper_stop(def->housekeeper, def->patience_ms, &so_far.latest));
    if (def->watcher && so_far.worst != FS_ENDING_STUCK)
        note(&so_far, fs_watcher_stop(def->watcher, def->patience_ms, &so_far.latest));
    if (def->store && so_far.worst != FS_ENDING_STUCK)
        note(&so_far, stop_store(def->store, def->patience_ms, &so_far.latest));

    if (so_far.worst == FS_ENDING_STUCK)
        fs_error_append(&so_far.all, ": gave up after the disk had finished nothing for %g s",
                        def->patience_ms / 1000.0);
    if (so_far.worst != FS_ENDING_CLEAN)
        *error = so_far.all;
    return so_far.worst;
}
