/* The weapon that clients draw. */
#ifndef FS_PRESENTATION_WEAPONS_H
#define FS_PRESENTATION_WEAPONS_H

#include "world/world.h"

/* Emits `weapon` if it is not what was last announced, and fits the loops to it. */
void fs_weapons_show(fs_world *world, const fs_entity *entity);

#endif
