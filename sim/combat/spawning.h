/* How an entity enters the world, and where. */
#ifndef FS_COMBAT_SPAWNING_H
#define FS_COMBAT_SPAWNING_H

#include "world/emit.h"

fs_answer fs_spawning_spawn(fs_world *world, const fs_command *command);

fs_answer fs_spawning_check_place(const fs_world *world, fs_point place);
/* A random place up to `spread_mm` off on each axis; `centre` if that is outside or walled off. */
fs_point fs_spawning_scatter(fs_world *world, fs_point centre, int32_t spread_mm);
/* One of the team's own points, else one of team 0's, else any, else the middle of the map. */
fs_spawn_point fs_spawning_pick_point(fs_world *world, int32_t team);
/* An NPC or matter makes where it stands its home. */
void fs_spawning_settle(fs_entity *entity);

#endif
