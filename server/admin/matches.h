/* Answers with a match's summary or its file. The disk is read on libuv's pool of threads. */
#ifndef FS_ADMIN_MATCHES_H
#define FS_ADMIN_MATCHES_H

#include "admin/exchange.h"

/* Well under FS_EXCHANGES_MAX, so that slow downloads leave room for probes. */
enum { FS_MATCH_FETCHES_MAX = 32 };

/* Set the first two. It must last until the loop has run out. */
typedef struct fs_match_fetches {
    uv_loop_t *loop;
    const char *database;
    size_t count;
    size_t working_count;
    struct fs_match_fetch *waiting; /* For their turn at the disk. */
} fs_match_fetches;

void fs_match_fetch_summary(fs_match_fetches *fetches, fs_exchange *exchange, fs_text id);
void fs_match_fetch_file(fs_match_fetches *fetches, fs_exchange *exchange, fs_text id);

#endif
