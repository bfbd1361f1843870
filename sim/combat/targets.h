/* Whom a strike or an area reaches. */
#ifndef FS_COMBAT_TARGETS_H
#define FS_COMBAT_TARGETS_H

#include "world/world.h"

/* Each leaves the targets in `world->candidates`, nearest first, and returns how many there are.
 * They are the nearest `max_targets` that can be hurt, and any invulnerable enemy that is itself
 * among the nearest `max_targets`: the strike would have hit it. */
size_t fs_targets_pick(fs_world *world, const fs_entity *attacker, const fs_attack_style *style,
                       const fs_attack *attack);
/* For the blow's side and facing. */
size_t fs_targets_pick_in_area(fs_world *world, const fs_blow *blow, const fs_area_rules *area,
                               fs_point centre, bool is_for_effect);

/* The nearest that it wants, within reach and behind no wall; of equals, the lowest id. */
const fs_entity *fs_targets_nearest(fs_world *world, const fs_entity *seeker, int64_t reach_mm,
                                    bool wants(const fs_entity *seeker, const fs_entity *other));

#endif
