/* Blows are queued while targets are picked. Then they hurt and heal. */
#ifndef FS_COMBAT_DAMAGE_H
#define FS_COMBAT_DAMAGE_H

#include "world/world.h"

/* Effects alone, from an entity to a victim, at level 1. They are part of `row`. */
fs_blow fs_blow_of_effects(const fs_entity *by, int32_t victim, const fs_row *row,
                           const fs_effect *effects, size_t count);

/* The first begins a chain. The second continues that of the blow that it was copied from. */
void fs_damage_queue(fs_world *world, fs_blow blow);
void fs_damage_queue_in_chain(fs_world *world, fs_blow blow);

/* May make the blow critical, by the attacker's chance. */
void fs_damage_roll_critical(fs_world *world, fs_blow *blow);

/* The attacker's own. A strike adds it before any lands, so that dying first loses nothing. */
void fs_damage_add_bonus(const fs_world *world, fs_blow *blow);
void fs_damage_miss(fs_world *world, const fs_blow *blow, int32_t victim, fs_miss_reason reason);
/* Gives `missed`, or `hit` and what follows from it. Returns the damage that was dealt. */
int32_t fs_damage_deal(fs_world *world, fs_entity *victim, const fs_blow *blow);
void fs_damage_heal(fs_world *world, fs_entity *entity, int32_t by, int32_t amount);

#endif
