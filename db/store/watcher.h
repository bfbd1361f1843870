/* Notices new revisions, and imports pack files as they are saved, on a thread of its own: reading
 * a large pack takes far longer than a tick. */
#ifndef FS_STORE_WATCHER_H
#define FS_STORE_WATCHER_H

#include "store/catalog.h"
#include "store/news.h"
#include "store/worker.h"

typedef struct fs_watcher fs_watcher;

typedef struct fs_watcher_def {
    const char *database;
    const fs_catalog_def *flags; /* These two must outlive the watcher. */
    const fs_catalog *catalog;   /* What the server started with. */
    bool watches_files;          /* Those among the flags' sources. */
    fs_news_sink *tell;
} fs_watcher_def;

/* NULL on an error. */
fs_watcher *fs_watcher_start(const fs_watcher_def *def, fs_error *error);
/* Tells it to stop, and does not wait. */
void fs_watcher_dismiss(fs_watcher *watcher);
fs_ending fs_watcher_stop(fs_watcher *watcher, int32_t patience_ms, fs_error *error);

/* Gives the caller a pack that has a new revision in the database, if there is one. It never waits.
 */
bool fs_watcher_take(fs_watcher *watcher, fs_pack *pack);

#endif
