/* What holds of every world between steps. A loaded snapshot must prove it. */
#ifndef FS_WORLD_INVARIANTS_H
#define FS_WORLD_INVARIANTS_H

#include "world/world.h"

bool fs_invariants_check(const fs_world *world, fs_error *error);

#endif
