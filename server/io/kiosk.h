/* A server on loopback that has only files and routes: no database, and no rooms. */
#ifndef FS_IO_KIOSK_H
#define FS_IO_KIOSK_H

#include <uv.h>

#include "io/routes.h"

#define FS_KIOSK_HOST "127.0.0.1"

/* Both lists must outlive it. */
typedef struct fs_kiosk_def {
    int32_t port;           /* 0 for any that is free. */
    bool may_take_any_port; /* If that one is busy. */
    const fs_web_file *files;
    size_t file_count;
    const fs_route *routes;
    size_t route_count;
} fs_kiosk_def;

typedef struct fs_kiosk fs_kiosk;

/* NULL on an error. Either way, run the loop afterwards. */
fs_kiosk *fs_kiosk_start(uv_loop_t *loop, const fs_kiosk_def *def, fs_error *error);
int32_t fs_kiosk_port(const fs_kiosk *kiosk);
/* Closes every socket, so that the loop runs out. It may be called twice. */
void fs_kiosk_stop(fs_kiosk *kiosk);
/* Once the loop has run out. */
void fs_kiosk_free(fs_kiosk *kiosk);

#endif
