/* An attack event's life: started, signaled once for each section that arrives, finished. */
#ifndef FS_COMBAT_ATTACKS_H
#define FS_COMBAT_ATTACKS_H

#include "world/decisions.h"

static inline fs_attack *fs_world_attack(const fs_world *world, int32_t id)
{
    return fs_pool_find(&world->pools[FS_ATTACKS], id);
}

/* Adds and announces an attack that `plan` describes, all but its id, owner and team. It turns the
 * attacker first. NULL if the pool is full. */
fs_attack *fs_attacks_begin(fs_world *world, fs_entity *attacker, fs_attack plan, int32_t facing,
                            int32_t attack_speed);

/* The normal attack. */
fs_answer fs_attacks_check(const fs_world *world, const fs_entity *attacker);
fs_answer fs_attacks_start(fs_world *world, fs_entity *attacker, const fs_attack_command *attack);

/* Finishes the entity's normal attacks that have not struck. The interval keeps running. */
void fs_attacks_cancel_strikes(fs_world *world, const fs_entity *attacker, const fs_cause *cause);
/* That, and its skill. */
void fs_attacks_cancel(fs_world *world, fs_entity *attacker, const fs_cause *cause);

/* Attacks on an entity that dies or leaves go on to where it was, and never find it again. */
void fs_attacks_lose_target(fs_world *world, const fs_entity *target);
void fs_attacks_track_targets(fs_world *world);

/* The normal attacks that are due pick their targets, and queue their blows. */
void fs_attacks_strike(fs_world *world);
void fs_attacks_finish_due(fs_world *world);

#endif
