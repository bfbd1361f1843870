/* Steering, and moving a body among bounds, walls and grates. */
#ifndef FS_SPACE_MOVEMENT_H
#define FS_SPACE_MOVEMENT_H

#include "space/walls.h"
#include "world/world.h"

static inline fs_point fs_position_of(const fs_entity *entity)
{
    return (fs_point){entity->x, entity->z};
}

/* The angle from the entity to the point; its own facing if it stands there. */
int32_t fs_angle_towards(const fs_entity *entity, fs_point point);

/* Splits a position in 1/scale mm into millimetres and what is left. */
void fs_split_fine(int64_t fine, int32_t scale, int32_t *whole, int32_t *remainder);

void fs_movement_steer(fs_world *world, fs_entity *entity, const fs_move_command *move);
/* Moves it this far in this time, whatever it steers. Walls still stop it. */
void fs_movement_push(const fs_world *world, fs_entity *entity, int32_t angle, int32_t distance_mm,
                      int32_t ms);
void fs_movement_face(fs_world *world, fs_entity *entity, int32_t facing);
/* Puts the entity there, at rest. The caller announces it. */
void fs_movement_place(fs_world *world, fs_entity *entity, fs_point point, int32_t facing);
/* Moves each entity for one tick, and emits `moved` if the last one no longer predicts it. */
void fs_movement_advance_all(fs_world *world);

#endif
