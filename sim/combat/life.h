/* Entering and leaving the world, death and revival. */
#ifndef FS_COMBAT_LIFE_H
#define FS_COMBAT_LIFE_H

#include "world/world.h"

static inline bool fs_is_alive(const fs_entity *entity)
{
    return entity->hp > 0;
}

void fs_life_spawn(fs_world *world, const fs_command *command);
/* Pointers to entities are stale afterwards. */
void fs_life_despawn(fs_world *world, fs_entity *entity);
void fs_life_die(fs_world *world, fs_entity *entity, int32_t killer);
/* One tick of the wait for revival. */
void fs_life_update(fs_world *world, fs_entity *entity);

#endif
