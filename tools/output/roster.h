/* The entities of a room, as its snapshot and events tell them. */
#ifndef FS_OUTPUT_ROSTER_H
#define FS_OUTPUT_ROSTER_H

#include "client/event_view.h"
#include "space/walls.h"

typedef struct fs_member {
    int32_t id;
    fs_entity_kind kind;
    int64_t team;
    fs_label name;
    fs_label form;
    fs_label phase;
    int64_t hp;
    int64_t hp_max;
    /* Its last `moved`. */
    int32_t moved_tick;
    int64_t x, z, vx, vz, x_remainder, z_remainder;
} fs_member;

/* Zero-initialise it. */
typedef struct fs_roster {
    fs_member *members; /* In the order of their ids. */
    size_t count;
    size_t capacity;
} fs_roster;

void fs_roster_free(fs_roster *roster);
/* Takes an event, or a row of a snapshot. */
void fs_roster_update(fs_roster *roster, const fs_client_event *event);
fs_member *fs_roster_find(const fs_roster *roster, int64_t id);

/* Where it stands at the end of `tick`. */
fs_point fs_member_position(const fs_member *member, int32_t tick, int32_t tick_hz);

#endif
