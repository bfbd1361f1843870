/* What a core counts. */
#ifndef FS_CORE_STATS_H
#define FS_CORE_STATS_H

#include "wire/messages.h"

enum { FS_DURATION_BOUNDS = 16 };
extern const uint64_t fs_duration_bounds_ns[FS_DURATION_BOUNDS];

/* A histogram. Each duration is counted once: at the first bound that it does not pass, or else in
 * the last place. */
typedef struct fs_durations {
    uint64_t counts[FS_DURATION_BOUNDS + 1];
    uint64_t sum_ns;
} fs_durations;

void fs_durations_note(fs_durations *durations, uint64_t ns);
void fs_durations_add(fs_durations *total, const fs_durations *part);

typedef struct fs_core_stats {
    size_t rooms;
    size_t connections;
    size_t clients[FS_ROLE_DIRECTOR + 1]; /* Connections that are in a room, by role. */
    int32_t send_hz;                      /* On average, in the last second. */
    bool is_overloaded;
    bool is_draining;

    /* These only rise. */
    uint64_t matches;
    uint64_t ticks;
    uint64_t dropped_ns; /* Time given up because ticks had fallen too far behind. */
    uint64_t worst_lateness_ns;
    fs_durations lateness;
    uint64_t received_bytes; /* Of frames, without what WebSocket adds. */
    uint64_t sent_bytes;
    uint64_t skipped_sends;
    uint64_t commands;
    uint64_t limited_commands;       /* Rejected as `rate_limited`. */
    uint64_t faults[FS_FAULT_COUNT]; /* The `error` frames sent. */
} fs_core_stats;

/* Makes them those of two cores. Times and the send rate are the worse one's. It is overloaded only
 * if both are, since either can take a new room. */
void fs_core_stats_add(fs_core_stats *total, const fs_core_stats *part);

#endif
