/* Replays a match from a file or a database, and prints the verdict. */
#ifndef FS_REPLAY_VERIFY_H
#define FS_REPLAY_VERIFY_H

#include <stdio.h>

#include "record/replay.h"
#include "store/matches.h"

typedef struct fs_verification {
    fs_replay_listener *listener; /* May be NULL. */
    void *context;
    fs_replay_report report;
} fs_verification;

/* These are false only if the bytes could not be read. Anything wrong in them is a verdict. */
bool fs_verify_file(const char *path, fs_verification *verification, fs_error *error);
bool fs_verify_stored(fs_store *store, const fs_stored_match *match, fs_verification *verification,
                      fs_error *error);

/* `file` is NULL for a match from a database. */
void fs_verify_print(const fs_replay_report *report, const char *file, bool is_json, FILE *out);

#endif
