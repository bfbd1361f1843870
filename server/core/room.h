/* One match and the clients in it. */
#ifndef FS_CORE_ROOM_H
#define FS_CORE_ROOM_H

#include "core/seat.h"
#include "core/shared.h"
#include "wire/messages.h"
#include "wire/stream.h"

typedef struct fs_room {
    fs_core *core;
    fs_label name;
    fs_placement *placement;
    fs_slice *slice;
    const fs_pack *pack; /* As it is now, which may be newer than the match's rules. */
    bool is_live;
    int32_t size;      /* Its own limit of players, or 0. */
    bool has_reloaded; /* In this tick. */
    fs_match *match;
    fs_stream stream;
    fs_zone *zone;              /* NULL unless its map had a view radius when it opened. */
    size_t last_snapshot_bytes; /* Of a view of that. */
    int32_t sent_tick;
    fs_seat **seats; /* In the order of joining, which is the order that their commands apply in. */
    size_t seat_count;
    size_t seat_capacity;
    size_t role_counts[FS_ROLE_DIRECTOR + 1];
    int32_t last_seat_id;
    int32_t deserted_ticks;        /* Of a drain. */
    int32_t waits_until_tick;      /* With nobody in it, after a recovery. */
    uint64_t dropped_before_match; /* Of records, by storage. */
} fs_room;

typedef struct fs_room_options {
    const fs_pack *pack;
    const fs_map *map;
    bool is_live;
    int32_t size;
    const uint64_t *seed; /* NULL to draw one. */
} fs_room_options;

/* These add it to the core's rooms, and remove it. It runs once it is in the schedule. */
fs_room *fs_room_open(fs_core *core, fs_text name, const fs_room_options *options);
fs_room *fs_room_open_with(fs_core *core, fs_text name, const fs_pack *pack, fs_match *match);
/* Any clients that are left get the fault. */
void fs_room_close(fs_room *room, fs_fault fault, const char *explanation);

/* Those that its next tick will run under. */
const fs_rules *fs_room_next_rules(const fs_room *room);

fs_seat *fs_room_add_seat(fs_room *room, fs_role role, fs_text name);
/* The caller takes it out of `seats`. */
void fs_room_free_seat(fs_seat *seat);
/* Its client gets the ticks that were waiting for the next write, and then the fault. */
void fs_room_dismiss(fs_seat *seat, fs_fault fault, const char *explanation);
/* Stops the seat's entity, once the commands that wait have applied. */
void fs_room_halt(fs_seat *seat);
/* Of one that starts now. */
int32_t fs_room_end_of_hold(const fs_room *room);
/* For a seat that has an entity. */
fs_label fs_room_token_of(const fs_seat *seat, uint32_t epoch);
/* Records evidence on the seat's entity, if it has one. */
void fs_room_note(const fs_seat *seat, fs_evidence evidence);

static inline int32_t fs_room_next_tick(const fs_room *room)
{
    return fs_match_world(room->match)->counters.tick;
}

#endif
