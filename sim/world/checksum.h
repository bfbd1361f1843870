/* The checksum of a world's gameplay state. It detects divergence; it is not a signature. */
#ifndef FS_WORLD_CHECKSUM_H
#define FS_WORLD_CHECKSUM_H

#include "world/world.h"

/* Of the present state alone. */
uint64_t fs_checksum_of_state(const fs_world *world);

/* Folds the present state into `counters.checksum`, which thus covers every tick so far. */
void fs_checksum_extend(fs_world *world);

#endif
