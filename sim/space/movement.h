/* Steering, and moving a body among bounds, walls and grates. */
#ifndef FS_SPACE_MOVEMENT_H
#define FS_SPACE_MOVEMENT_H

#include "space/walls.h"
#include "world/world.h"

static inline fs_point fs_position_of(const fs_entity *entity)
{
    return (fs_point){entity->x, entity->z};
}

void fs_movement_steer(fs_entity *entity, const fs_move_command *move);
void fs_movement_face(fs_world *world, fs_entity *entity, int32_t facing);
/* Puts the entity there, at rest. The caller announces it. */
void fs_movement_place(fs_entity *entity, fs_point point, int32_t facing);
/* Moves it for one tick, and emits `moved` if the last one no longer predicts it. */
void fs_movement_advance(fs_world *world, fs_entity *entity);

#endif
