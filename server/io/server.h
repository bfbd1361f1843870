/* A running server: a core on each of its libuv loops, with its rules and its journal in a
 * database. */
#ifndef FS_IO_SERVER_H
#define FS_IO_SERVER_H

#include <uv.h>

#include "io/controls.h"
#include "io/web_file.h"
#include "store/catalog.h"

typedef struct fs_server_def {
    const char *host;
    int32_t port;           /* 0 for any that is free. */
    bool may_take_any_port; /* If that one is busy. */
    const char *database;
    fs_catalog_def catalog; /* Its strings must outlive the server. */
    bool watches_files;
    /* It adds its own matches, and leaves open ones and the wait for exports to the next server. */
    bool is_guest;
    const char *export_folder; /* NULL for none. It must outlive the server. */
    int32_t keep_days;         /* Negative to keep every match. */
    /* The host and these two lists must outlive the server. */
    const fs_web_file *web_files;
    size_t web_file_count;
    const char *const *allowed_origins;
    size_t allowed_origin_count;
    int32_t threads; /* With the caller's. */
    int32_t drain_s;
    int32_t journal_mib;   /* The most that may wait for the disk. */
    fs_controls *controls; /* NULL for none. It must outlive the server. */
    fs_core_def core;      /* The tick rate, the limits and who may join. The rest is filled in. */
} fs_server_def;

typedef struct fs_server fs_server;

fs_server_def fs_server_def_default(void);

/* NULL on an error. Either way, run the loop afterwards. */
fs_server *fs_server_start(uv_loop_t *loop, const fs_server_def *def, fs_error *error);
/* Ends every match and closes every socket, so that the loop runs out. It may be called twice.
 * The server does this by itself at the end of a drain. */
void fs_server_stop(fs_server *server);
/* Once the loop has run out: waits for the journal and the exports, and frees. False if any
 * record was lost, or any match could not be exported. */
bool fs_server_finish(fs_server *server, fs_error *error);

int32_t fs_server_port(const fs_server *server);
const fs_catalog *fs_server_catalog(const fs_server *server);

#endif
