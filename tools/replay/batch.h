/* Verifies many matches on several threads, and prints their verdicts in the order given. */
#ifndef FS_REPLAY_BATCH_H
#define FS_REPLAY_BATCH_H

#include "record/reader.h"
#include "replay/expectations.h"
#include "store/matches.h"

typedef struct fs_batch_def {
    const char *database; /* NULL for files. */
    fs_expectations expected;
    int32_t jobs; /* 0 for one to each core that the process may use. */
    bool is_json;
} fs_batch_def;

typedef struct fs_batch_counts {
    size_t total;
    size_t verdicts[FS_VERDICT_UNSUPPORTED + 1];
    size_t unreadable;
} fs_batch_counts;

typedef struct fs_batch fs_batch;

fs_batch *fs_batch_create(const fs_batch_def *def);
/* The path must last as long as the batch. */
void fs_batch_add_file(fs_batch *batch, const char *path);
void fs_batch_add_stored(fs_batch *batch, const fs_stored_match *match);
/* Verdicts go to stdout, and errors and progress to stderr. It frees the batch. */
fs_batch_counts fs_batch_run(fs_batch *batch);

#endif
