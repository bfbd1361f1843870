/* Matter: a pickup that stays put until a player touches it. */
#ifndef FS_INHABITANTS_MATTER_H
#define FS_INHABITANTS_MATTER_H

#include "world/world.h"

/* Queues the effects of all matter that is touched. */
void fs_matter_collect(fs_world *world);

#endif
