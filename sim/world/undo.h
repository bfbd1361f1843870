/* What puts a world back when its step runs out of room. Small pools are copied, and slotted ones
 * keep their old rows. Entities are big and many, and most change only in their busy fields. So
 * those are saved for all, and a whole row only when it is first edited. */
#ifndef FS_WORLD_UNDO_H
#define FS_WORLD_UNDO_H

#include "world/world.h"

/* The fields of an entity that a step may change without fs_undo_edit, with their ids. */
/* clang-format off */
#define FS_BUSY_FIELDS(X) \
    X(last_seq, 5) X(x, 6) X(z, 7) X(vx, 8) X(vz, 9) X(x_remainder, 10) X(z_remainder, 11) \
    X(move_dir, 13) X(move_percent, 14) X(hp, 15) X(revive_ticks, 17) X(energy, 18) \
    X(energy_remainder, 19) X(attack_wait_ticks, 20) X(phase_ticks, 26) X(cooldown_ticks, 27) \
    X(leash_ticks, 42) X(moved_tick, 112)
/* clang-format on */

void fs_undo_reserve(fs_world *world);
void fs_undo_begin(fs_world *world);
void fs_undo_roll_back(fs_world *world);
size_t fs_undo_bytes(const fs_undo *undo);
void fs_undo_free(fs_undo *undo);

void fs_undo_save_entity(fs_world *world, fs_entity *entity);

/* Call it before any other change to an entity. It also has the checksum read the whole row again.
 * NULL gives NULL. */
static inline fs_entity *fs_undo_edit(fs_world *world, const fs_entity *entity)
{
    if (entity && !entity->is_edited)
        fs_undo_save_entity(world, (fs_entity *)entity);
    return (fs_entity *)entity;
}

#endif
