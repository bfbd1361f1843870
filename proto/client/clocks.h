/* The command and view clocks of docs/netcode.md, and the pings that set them. Times are seconds:
 * `now_s` on the client's own clock, and the others on the server's, where tick 0 is 0. */
#ifndef FS_CLIENT_CLOCKS_H
#define FS_CLIENT_CLOCKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FS_CLOCK_PAIRS = 16, FS_CLOCK_OPEN_PINGS = 64 };

/* Zero-initialise it. */
typedef struct fs_clocks {
    int32_t tick_hz; /* 0 until the first welcome. */
    int32_t interpolation_ticks;
    double now_s;
    double lead_s;
    double lag_s;
    double wanted_lead_s;
    double wanted_lag_s;
    double round_trip_s;
    int32_t command_tick;

    double out_s[FS_CLOCK_PAIRS];
    double back_s[FS_CLOCK_PAIRS];
    uint64_t pong_count; /* Until the first, the one pair is the welcome's. */

    int32_t last_ping_id;
    int32_t last_burst_id;
    double last_ping_s;
    double ping_sent_s[FS_CLOCK_OPEN_PINGS]; /* By id. */
} fs_clocks;

/* The welcome has come now. */
void fs_clocks_start(fs_clocks *clocks, int32_t tick, int32_t tick_hz, int32_t interpolation_ticks,
                     double join_sent_s);
void fs_clocks_advance(fs_clocks *clocks, double now_s, int32_t last_received_tick);

double fs_clocks_next_ping_s(const fs_clocks *clocks);
/* Returns the id of a ping that is sent now. */
int32_t fs_clocks_ping(fs_clocks *clocks);
void fs_clocks_pong(fs_clocks *clocks, int32_t id, int32_t tick, int32_t elapsed_us);

/* How much of the command tick has passed, from 0 to 1. */
double fs_clocks_command_fraction(const fs_clocks *clocks);
/* In ticks. */
double fs_clocks_view(const fs_clocks *clocks);

/* Rounds down, to a number from 0 to FS_TICK_MAX whatever a server has sent. */
int32_t fs_floor_count(double value);

#endif
