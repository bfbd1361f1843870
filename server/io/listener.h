/* A listening socket. */
#ifndef FS_IO_LISTENER_H
#define FS_IO_LISTENER_H

#include <uv.h>

#include "base/error.h"

typedef struct fs_listener_def {
    const char *host;
    int32_t port;           /* 0 for any that is free. */
    bool may_take_any_port; /* If that one is busy. */
                            /* If not NULL, any address but loopback is refused with these words. */
    const char *why_only_loopback;
    /* Takes over the descriptor, which does not block. */
    void (*on_accept)(void *context, int socket);
    void *context;
} fs_listener_def;

typedef struct fs_listener fs_listener;

/* NULL on an error. */
fs_listener *fs_listener_open(uv_loop_t *loop, const fs_listener_def *def, fs_error *error);
/* It is freed when the loop next runs. */
void fs_listener_close(fs_listener *listener);

int32_t fs_listener_port(const fs_listener *listener);
bool fs_listener_is_loopback(const fs_listener *listener);
/* How often it has had to rest, for lack of descriptors or memory. */
uint64_t fs_listener_failures(const fs_listener *listener);

#endif
