/* Still figures that take the place of the entities that a player aims at, so that its casts run
 * in a world that holds nobody else. */
#ifndef FS_PREDICTOR_STAND_INS_H
#define FS_PREDICTOR_STAND_INS_H

#include "world/world.h"

/* What a client sees of another entity. */
typedef struct fs_sighting {
    int32_t id;
    fs_point place;
    int32_t team;
} fs_sighting;

/* Adds one, or moves it. An id of 0, or the player's own, needs none. */
void fs_stand_ins_place(fs_world *world, int32_t own_id, fs_sighting seen);
/* For the targets of the attacks in a state from the server. */
void fs_stand_ins_fill(fs_world *world, int32_t own_id);

#endif
