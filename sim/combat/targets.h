/* Whom a strike reaches. */
#ifndef FS_COMBAT_TARGETS_H
#define FS_COMBAT_TARGETS_H

#include "world/world.h"

typedef struct fs_candidate {
    int64_t distance_squared;
    const fs_entity *entity;
} fs_candidate;

/* Leaves the targets in `world->candidates`, nearest first, and returns how many there are. They
 * are the nearest `max_targets` that can be hurt, and any invulnerable entity that is itself among
 * the nearest `max_targets`: the strike would have hit it. */
size_t fs_targets_pick(fs_world *world, const fs_entity *attacker, const fs_attack_style *style);

#endif
