/* Compares worlds through their snapshots, and events through their layouts. */
#ifndef FS_TESTS_SIM_SAME_WORLD_H
#define FS_TESTS_SIM_SAME_WORLD_H

#include "world/world.h"

/* A fresh world from the other's snapshot, or NULL if that is refused. */
fs_world *save_and_load(const fs_world *world, fs_error *error);

/* On a difference these fail with the first field that has one. */
bool same_worlds(const fs_world *a, const fs_world *b, fs_error *error);
bool same_events(fs_events a, fs_events b, fs_error *error);

#endif
