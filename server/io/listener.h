/* Opens the listening socket. */
#ifndef FS_IO_LISTENER_H
#define FS_IO_LISTENER_H

#include "io/server.h"

/* NULL on an error. Close it with fs_listener_close. */
uv_tcp_t *fs_listener_open(uv_loop_t *loop, const fs_server_def *def,
                           uv_connection_cb on_connection, fs_error *error);
void fs_listener_close(uv_tcp_t *listener);
bool fs_listener_is_loopback(const uv_tcp_t *listener);
int32_t fs_listener_port(const uv_tcp_t *listener);

#endif
