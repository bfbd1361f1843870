/* Exports closed matches and removes old ones, with a thread and a connection of its own, so that
 * neither the tick nor the journal waits for a slow folder. */
#ifndef FS_STORE_HOUSEKEEPER_H
#define FS_STORE_HOUSEKEEPER_H

#include "base/error.h"
#include "store/news.h"
#include "store/worker.h"

typedef struct fs_housekeeper fs_housekeeper;

typedef struct fs_housekeeper_def {
    const char *database;
    const char *export_folder; /* NULL for none. It must outlive the housekeeper. */
    int32_t keep_days;         /* Negative to keep every match. */
    fs_news_sink *tell;
} fs_housekeeper_def;

/* NULL on an error. */
fs_housekeeper *fs_housekeeper_start(const fs_housekeeper_def *def, fs_error *error);
/* Exports all that still waits, and frees. It has failed if any match could not be. */
fs_ending fs_housekeeper_stop(fs_housekeeper *housekeeper, int32_t patience_ms, fs_error *error);

#endif
