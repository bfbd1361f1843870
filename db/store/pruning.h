/* Removes matches beside a running journal. A match vanishes at once; its records are swept up
 * afterwards in small transactions, by whoever prunes next if this process is killed. */
#ifndef FS_STORE_PRUNING_H
#define FS_STORE_PRUNING_H

#include "store/store.h"

enum { FS_KEEP_DAYS_MAX = 36500, FS_PRUNING_BATCH_MAX = 64 };

typedef enum fs_match_hold {
    FS_HOLD_NONE,
    FS_HOLD_OPEN, /* A server has it, or would recover it. */
    FS_HOLD_EXPORT,
} fs_match_hold;

typedef struct fs_prunable {
    int64_t number;
    fs_label id;
    fs_label room;
    fs_label written_at;
    int32_t ticks;
    fs_match_hold hold;
} fs_prunable;

typedef struct fs_pruning_batch {
    fs_prunable matches[FS_PRUNING_BATCH_MAX];
    size_t count;
} fs_pruning_batch;

/* Replaces the batch with the next matches that are old enough and not open, oldest first. Start
 * with an empty one; it is empty again at the end, and after an error. */
bool fs_pruning_find_old(fs_store *store, int32_t keep_days, fs_pruning_batch *batch,
                         fs_error *error);
/* Replaces the batch with the first match whose id starts so, if any. */
bool fs_pruning_find_id(fs_store *store, const char *id_prefix, fs_pruning_batch *batch,
                        fs_error *error);

/* Removes those that nothing holds. One that has come to be held since is given its hold. */
bool fs_pruning_remove(fs_store *store, fs_pruning_batch *batch, fs_error *error);

/* One short step of deleting removed matches' records, and then of shrinking the file. */
bool fs_pruning_sweep(fs_store *store, bool *is_done, fs_error *error);

#endif
