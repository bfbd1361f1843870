/* One core with its loop, its timer and its sockets. The first lane of a server runs on the
 * caller's loop, and each other on a thread of its own. All calls here come from the first lane's
 * thread. */
#ifndef FS_IO_LANE_H
#define FS_IO_LANE_H

#include "io/controls.h"
#include "io/peers.h"

typedef struct fs_lane_def {
    uv_loop_t *first_loop;
    fs_core_def core; /* Its host is filled in. */
    fs_site site;     /* So is its core. */
    fs_journal *journal;
    fs_controls *controls;
    /* For the first lane. The first hands a peer on, and the second may add to the report. */
    fs_peer_forwarder *forward;
    void (*after_tick)(void *context, fs_loop_report *report);
    void *context;
} fs_lane_def;

typedef struct fs_lane fs_lane;

fs_lane *fs_lane_create(const fs_lane_def *def);
/* After the start, only the first lane's may be touched. */
fs_core *fs_lane_core(const fs_lane *lane);
fs_peers *fs_lane_peers(fs_lane *lane);
void fs_lane_start(fs_lane *lane);

void fs_lane_take_peer(fs_lane *lane, fs_peer *peer);
void fs_lane_offer_pack(fs_lane *lane, const fs_pack *pack);
bool fs_lane_has_drained(const fs_lane *lane);

/* Ends its matches and closes its sockets. Nothing more may be handed to it. */
void fs_lane_stop(fs_lane *lane);
/* Once the first loop has run out. It waits for the lane's thread. */
void fs_lane_destroy(fs_lane *lane);

#endif
