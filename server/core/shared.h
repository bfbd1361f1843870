/* What the rooms and connections of one core share. */
#ifndef FS_CORE_SHARED_H
#define FS_CORE_SHARED_H

#include "base/name_map.h"
#include "core/clock.h"
#include "core/core.h"
#include "core/load.h"
#include "wire/setup.h"
#include "wire/stream.h"

typedef struct fs_slice {
    struct fs_room **rooms;
    size_t count;
    size_t capacity;
    uint64_t last_due_ns;
} fs_slice;

struct fs_core {
    fs_core_def def;
    fs_clock clock;
    fs_slice slices[FS_CORE_SLICES_MAX];
    int32_t next_slice;
    fs_crew *own_crew;
    fs_core_time now;
    fs_load load;
    fs_core_stats stats; /* But for those that other members hold. */
    uint64_t ticks;
    uint64_t nonces;
    /* It is in each token. Ticks that a client had from another epoch may have been lost. */
    uint32_t epoch;
    uint64_t drain_ends_ns;
    bool is_stopped;
    bool has_results_waiting;

    fs_name_map packs;
    fs_pack *default_pack;
    fs_name_map rooms;
    fs_connection *connections; /* A list. */
    size_t connection_count;

    /* Scratch, kept to spare an allocation for every message. */
    fs_decoder decoder;
    fs_buffer outgoing;
    fs_stream_scratch scratch;
    fs_match_scratch match_scratch;
    fs_setup setup;
};

static inline bool fs_core_needs_tickets(const fs_core *core)
{
    return core->def.secrets.current.size > 0 && !core->def.is_open;
}

#endif
