/* Death, revival, and leaving the world. */
#ifndef FS_COMBAT_LIFE_H
#define FS_COMBAT_LIFE_H

#include "world/emit.h"

/* Matter that has been picked up counts as dead. */
static inline bool fs_is_alive(const fs_entity *entity)
{
    return entity->hp > 0;
}

/* NULL if it is dead or gone. */
static inline const fs_entity *fs_living_entity(const fs_world *world, int32_t id)
{
    const fs_entity *entity = fs_world_entity(world, id);
    return entity && fs_is_alive(entity) ? entity : NULL;
}

/* Its row stays until fs_storage_sweep, but can no longer be found. */
void fs_life_despawn(fs_world *world, fs_entity *entity);
/* Pointers to entities are stale after it. */
void fs_life_remove_spent(fs_world *world);

void fs_life_die(fs_world *world, fs_entity *entity, const fs_blow *blow);
fs_answer fs_life_revive(fs_world *world, fs_entity *entity);
/* One tick of the wait for revival. */
void fs_life_update(fs_world *world, fs_entity *entity);

#endif
