/* The sockets of one loop, each with an adapter that is the core's peer. */
#ifndef FS_IO_PEERS_H
#define FS_IO_PEERS_H

#include <uv.h>

#include "io/adapter.h"

typedef struct fs_peer fs_peer;
/* Takes a peer that is on no loop, for fs_peers_adopt. */
typedef void fs_peer_forwarder(void *context, fs_peer *peer, int32_t core_index);

typedef struct fs_peers {
    fs_gateway gateway;
    uv_loop_t *loop;
    fs_peer_forwarder *forward;
    void *context;
    uint64_t next_warning_ns;
    /* The core is done with each read before the next, so all peers share this. */
    char read_buffer[32 * 1024];
} fs_peers;

void fs_peers_start(fs_peers *peers, uv_loop_t *loop, const fs_site *site);
/* For fs_listener_def. */
void fs_peers_accept(void *peers, int socket);
void fs_peers_adopt(fs_peers *peers, fs_peer *peer);

/* For fs_core_host. */
void fs_peer_close(void *peer, const char *error_code);
void fs_peer_move(void *peer, int32_t core_index);

#endif
