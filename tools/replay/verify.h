/* Replays a match from a file or a database, and prints the verdict. */
#ifndef FS_REPLAY_VERIFY_H
#define FS_REPLAY_VERIFY_H

#include <stdio.h>

#include "output/differences.h"
#include "replay/expectations.h"
#include "replay/terms.h"
#include "store/matches.h"

/* Zero-initialise it. It serves for one match. */
typedef struct fs_verification {
    fs_expectations expected;
    atomic_size_t *ticks_run; /* If not NULL, it rises as the match runs, for another thread. */
    /* If not NULL, it keeps the rules from one match for the next. Destroy them after the last. */
    fs_revision **last_revision;

    fs_replay_report report;
    fs_terms terms;
    /* "rules" or "checksum", if the match agrees with itself but is not the one expected. Its
     * verdict is then `diverged`, at this tick. */
    const char *unexpected;
    int32_t unexpected_tick;
} fs_verification;

/* These are false only if the bytes could not be read. Anything wrong in them is a verdict. */
bool fs_verify_file(const char *path, fs_verification *verification, fs_error *error);
bool fs_verify_stored(fs_store *store, const fs_stored_match *match, fs_verification *verification,
                      fs_error *error);

/* Between the stored snapshot and the replayed state. It points into the report. */
fs_difference_list fs_snapshot_differences(const fs_replay_report *report);

/* `file` is NULL for a match from a database. */
void fs_verification_print(const fs_verification *verification, const char *file, bool is_json,
                           FILE *out);

#endif
