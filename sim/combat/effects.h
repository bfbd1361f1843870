/* Lands this tick's blows: their damage, and then their effects. */
#ifndef FS_COMBAT_EFFECTS_H
#define FS_COMBAT_EFFECTS_H

#include "world/world.h"

/* In the order that they were queued, those that they queue in turn included. */
void fs_effects_land_all(fs_world *world);

#endif
