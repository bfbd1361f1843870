/* What the cores of one server share, each from a thread of its own: which core has which room, and
 * the totals that limits apply to. Every connection starts on the first core. */
#ifndef FS_CORE_CREW_H
#define FS_CORE_CREW_H

#include <stdatomic.h>

#include "base/name_map.h"

enum { FS_CREW_SIZE_MAX = 64 };

/* A room's name, bound to one core for as long as the room, or a join on its way, holds it. */
typedef struct fs_placement {
    fs_label room;
    int32_t core_index;
    atomic_int holders;

    /* For the list of rooms. */
    atomic_bool is_open;
    atomic_int players;
    atomic_int spectators;
    atomic_flag labels_are_busy;
    fs_label pack;
    fs_label map;
} fs_placement;

typedef struct fs_crew_member {
    atomic_int weight; /* Of its rooms and clients. */
    atomic_bool is_overloaded;
} fs_crew_member;

typedef struct fs_crew {
    int32_t size;
    fs_crew_member members[FS_CREW_SIZE_MAX];
    atomic_int rooms;
    atomic_int connections;
    atomic_bool is_draining; /* From when the first of its cores is. */
    fs_name_map placements;  /* The first core's alone. */
} fs_crew;

fs_crew *fs_crew_create(int32_t size);
void fs_crew_destroy(fs_crew *crew);

/* These two are for the first core. A name that nobody holds goes to the core with the least to
 * do. The second forgets such names. */
fs_placement *fs_crew_place(fs_crew *crew, fs_text room);
void fs_crew_sweep(fs_crew *crew);

void fs_crew_release(fs_crew *crew, fs_placement *placement);
/* Counts one more room, unless that would pass the limit. */
bool fs_crew_count_room(fs_crew *crew, int32_t rooms_max);

/* For a room's own core. The first takes a hold for the room, and the last releases it. */
void fs_crew_open_room(fs_placement *placement, const fs_label *pack, fs_text map);
void fs_crew_count_clients(fs_crew *crew, fs_placement *placement, size_t players,
                           size_t spectators);
void fs_crew_close_room(fs_crew *crew, fs_placement *placement);

void fs_crew_read_labels(fs_placement *placement, fs_label *pack, fs_label *map);

#endif
