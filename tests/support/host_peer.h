/* A client of the simulated host, and all that it has been sent. */
#ifndef FS_SUPPORT_HOST_PEER_H
#define FS_SUPPORT_HOST_PEER_H

#include "client/session.h"
#include "core/core.h"
#include "support/json_frames.h"

typedef struct host_peer {
    fs_connection *connection; /* NULL once it is disconnected. */
    bool is_closed;            /* By the core. */
    /* While this is set, each write has to be queued, and the core must wait for peer_drain. */
    bool is_slow;
    bool is_congested;
    /* While this is set, a close by the core does not disconnect it. */
    bool lingers;

    fs_buffer received;
    size_t writes;
    fs_bytes last_write;
    size_t host_pings;
    uint32_t last_host_ping;
    fs_session session;
    json_t *snapshot;
    json_t *events;
    json_t *acks; /* Each has `seq` and `tick`. */

    struct host_peer *next;
} host_peer;

/* From now on, bytes in both directions come in pieces of random sizes. */
void peers_split_bytes(uint64_t seed);

host_peer *peer_connect(void);
/* Connects, joins with these further fields, and runs one tick. */
host_peer *peer_try_join(const char *fields, ...) FS_PRINTF(1);
/* These must succeed. */
host_peer *peer_join(const char *room, const char *name);
host_peer *peer_watch(const char *room);

/* Sends one frame, written as a pattern of objects.h. */
void peer_say(host_peer *peer, const char *pattern, ...) FS_PRINTF(2);
void peer_send(host_peer *peer, fs_bytes bytes);
void peer_send_payload(host_peer *peer, fs_bytes payload);
void peer_drain(host_peer *peer);
/* Its socket is gone. */
void peer_drop(host_peer *peer);

/* Every frame that it has been sent. */
json_t *peer_frames(const host_peer *peer);
json_t *peer_welcome(const host_peer *peer);
/* Its last frame must be an error with this code, and it must be closed. */
void assert_peer_failed(const host_peer *peer, const char *code);

/* For the host. */
bool peers_take_write(void *peer, fs_bytes bytes);
void peers_take_close(void *peer, const char *error_code);
void peers_take_ping(void *peer, uint32_t id);
void peers_disconnect_closed(void);
void peers_drop_all(void);

#endif
