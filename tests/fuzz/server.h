/* A core and its adapters, with time, sockets and the journal in memory. */
#ifndef FS_FUZZ_SERVER_H
#define FS_FUZZ_SERVER_H

#include "base/name_map.h"
#include "io/adapter.h"

enum { FUZZ_PEERS = 4 };

typedef struct fuzz_peer {
    fs_adapter adapter;
    bool is_connected;
    bool has_ended;
    bool is_slow; /* Each write has to be queued. */
    bool is_congested;
    fs_buffer received; /* Since it last connected. */
} fuzz_peer;

/* Zero-initialise it. Of `gateway.site`, all but the core may be set. */
typedef struct fuzz_server {
    fs_gateway gateway;
    fs_core_time now;
    fuzz_peer peers[FUZZ_PEERS];
    fs_name_map files; /* By match. */
    fs_arena arena;
    fs_storage_progress progress;
} fuzz_server;

/* Small limits and a slow tick, so that a short input can reach them. It is open, and takes the
 * tickets of support/jwt.h too. */
fs_core_def fuzz_server_def(void);
void fuzz_server_start(fuzz_server *server, fs_core_def def);
void fuzz_server_run(fuzz_server *server, int ticks);
/* Requires that every match verifies. The peers' `received` is the caller's to free. */
void fuzz_server_stop(fuzz_server *server);

/* Connects, if it is not connected, and sends in pieces of at most that size. 0 is any. */
void fuzz_peer_send(fuzz_server *server, fuzz_peer *peer, fs_bytes bytes, size_t piece_size);
void fuzz_peer_drop(fuzz_peer *peer);

#endif
