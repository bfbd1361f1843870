/* Blows: queued while targets are picked, then dealt. */
#ifndef FS_COMBAT_DAMAGE_H
#define FS_COMBAT_DAMAGE_H

#include "world/world.h"

void fs_damage_queue(fs_world *world, fs_blow blow);
/* Gives `missed`, or `hit` and what follows from it. A victim that is dead or gone takes nothing.
 */
void fs_damage_deal(fs_world *world, const fs_blow *blow);

#endif
