/* The TCP connections of one loop, as the core's peers. */
#ifndef FS_IO_PEERS_H
#define FS_IO_PEERS_H

#include <uv.h>

#include "core/core.h"

typedef struct fs_peers {
    fs_core *core;
    /* The core is done with each read before the next, so all peers share this. */
    char read_buffer[32 * 1024];
} fs_peers;

void fs_peers_accept(fs_peers *peers, uv_stream_t *listener);

/* For fs_core_host. */
bool fs_peer_send(void *peer, fs_bytes bytes);
void fs_peer_close(void *peer);

#endif
