/* Ends a server's use of the disk, in a bounded time even if the disk never answers. */
#ifndef FS_STORE_CLOSING_H
#define FS_STORE_CLOSING_H

#include "store/housekeeper.h"
#include "store/journal.h"
#include "store/watcher.h"

enum { FS_CLOSING_PATIENCE_MS = 10000 };

typedef struct fs_closing_def {
    fs_store *store;
    fs_watcher *watcher;
    fs_journal *journal;
    fs_housekeeper *housekeeper; /* Any of the four may be NULL. */
    int32_t patience_ms;         /* How long the disk may go without finishing anything. */
} fs_closing_def;

/* If it is stuck, threads live on: free nothing that they were given, and end the process. */
fs_ending fs_closing_run(const fs_closing_def *def, fs_error *error);

#endif
