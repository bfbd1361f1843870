/* Many bots on one schedule. It is open-loop: commands go when due, whatever the server does. */
#ifndef FS_BOTS_SWARM_H
#define FS_BOTS_SWARM_H

#include "bots/bot.h"

typedef struct fs_swarm_def {
    fs_client_def client;    /* The host, port, pack and map. */
    const char *room_prefix; /* Rooms are numbered from 1 after it. */
    fs_bytes secret;         /* To sign their own tickets with; may be empty. */
    int32_t clients;
    int32_t ramp_s;  /* They connect evenly over this long. */
    int32_t seconds; /* They play this long once the last has joined. */
    uint64_t seed;
    fs_workload workload;
    fs_receipt *receipts; /* One for each bot to fill in, or NULL. */
    /* Both may be NULL. The first is called once a second. */
    void (*on_progress)(void *context, const fs_bots_report *so_far);
    void (*on_done)(void *context);
    void *context;
} fs_swarm_def;

typedef struct fs_swarm fs_swarm;

/* The def's strings must last as long as the swarm. */
fs_swarm *fs_swarm_start(uv_loop_t *loop, const fs_swarm_def *def);
/* Sends nothing more, and ends once what was sent has been answered. Called again, it ends now. */
void fs_swarm_stop(fs_swarm *swarm);
/* These two are for when the loop has run out. */
const fs_bots_report *fs_swarm_report(const fs_swarm *swarm);
void fs_swarm_destroy(fs_swarm *swarm);

#endif
