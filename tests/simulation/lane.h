/* One direction of a connection. Like TCP, it keeps the bytes' order and nothing else. */
#ifndef FS_SIMULATION_LANE_H
#define FS_SIMULATION_LANE_H

#include "base/buffer.h"

typedef struct lane {
    int32_t latency_ms; /* Each write takes from half of this to all of it. */
    int32_t piece_bytes_max;
    uint64_t stalled_until_ns;
    bool is_shut; /* Nothing more is taken, and the reader finds the end after what is in it. */

    fs_buffer bytes;
    size_t read_bytes;
    struct arrival *arrivals;
    size_t arrival_count;
    size_t arrival_capacity;
    size_t arrived_count;
} lane;

lane lane_draw(void);
void lane_free(lane *self);

void lane_write(lane *self, fs_bytes bytes);
/* Some of what has arrived, until the next write. Empty if nothing has. */
fs_bytes lane_read(lane *self);
size_t lane_unread_bytes(const lane *self);
/* Loses all but that many of the unread bytes. */
void lane_shut(lane *self, size_t kept_bytes);
bool lane_is_at_end(const lane *self);

#endif
