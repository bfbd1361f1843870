#include "combat/triggers.h"

#include "combat/damage.h"

bool fs_triggers_extend_chain(fs_world *world, const fs_blow *cause, fs_blow *next)
{
    const fs_trigger_rules *limits = &world->def.rules->triggers;
    int32_t *fired = &world->blows[cause->root].triggers_fired;
    if (cause->depth >= limits->max_depth || *fired >= limits->max_count)
        return false;
    ++*fired;
    next->root = cause->root;
    next->depth = cause->depth + 1;
    return true;
}

void fs_triggers_fire(fs_world *world, const fs_entity *bearer, fs_occasion occasion, int32_t other,
                      const fs_blow *cause, int32_t damage)
{
    bool is_direct = !cause || !(cause->modifiers & (FS_HIT_PERIODIC | FS_HIT_TRIGGERED));
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], bearer->id) {
        for (size_t i = 0; i < active->status->triggers.count; i++) {
            const fs_trigger *trigger = &active->status->triggers.items[i];
            if (trigger->when != (int32_t)occasion || (trigger->direct_only && !is_direct))
                continue;
            fs_blow blow = fs_blow_of_effects(bearer, other, &active->status->row,
                                              trigger->effects.items, trigger->effects.count);
            blow.modifiers = FS_HIT_TRIGGERED;
            blow.level = active->level;
            blow.cause_damage = damage;
            blow.depth = 1;
            if (!cause)
                fs_damage_queue(world, blow);
            else if (fs_triggers_extend_chain(world, cause, &blow))
                fs_damage_queue_in_chain(world, blow);
        }
    }
}
