#include "combat/skill_tree.h"

#include "world/emit.h"

static int32_t at_least(int32_t floor, int32_t value)
{
    return value > floor ? value : floor;
}

void fs_skill_tree_modify(fs_world *world, fs_entity *entity, const fs_modify_command *modify)
{
    entity->windup_delta_ms = fs_given_or(modify->windup_delta_ms, entity->windup_delta_ms);
    entity->cooldown_delta_ms = fs_given_or(modify->cooldown_delta_ms, entity->cooldown_delta_ms);
    entity->cost_discount_percent =
        fs_given_or(modify->cost_discount_percent, entity->cost_discount_percent);
    FS_EMIT(world, MODIFIED, modified, entity->id, .windup_delta_ms = entity->windup_delta_ms,
            .cooldown_delta_ms = entity->cooldown_delta_ms,
            .cost_discount_percent = entity->cost_discount_percent);
}

void fs_skill_tree_unlock(fs_world *world, const fs_entity *entity, const fs_command *command)
{
    fs_pool *unlocks = &world->pools[FS_UNLOCKS];
    const fs_form *form = fs_rules_form(world->def.rules, command->as.unlock.form);
    if (!form) {
        fs_reject(world, command, FS_REFUSED_UNKNOWN_FORM);
        return;
    }
    if (fs_skill_tree_allows(world, entity, form))
        return;
    if (unlocks->count >= (size_t)world->def.unlocks_max ||
        world->counters.last_unlock_id == FS_ID_MAX) {
        fs_reject(world, command, FS_REFUSED_FULL);
        return;
    }
    fs_unlock *unlock = fs_pool_add(unlocks, ++world->counters.last_unlock_id);
    unlock->owner = entity->id;
    unlock->form = form;
    FS_EMIT(world, UNLOCKED, unlocked, entity->id, .form = form->row.name);
}

void fs_skill_tree_forget(fs_world *world, const fs_entity *entity)
{
    fs_pool *unlocks = &world->pools[FS_UNLOCKS];
    for (size_t i = unlocks->count; i-- > 0;) {
        fs_unlock *unlock = fs_pool_row(unlocks, i);
        if (unlock->owner == entity->id)
            fs_pool_remove(unlocks, unlock);
    }
}

bool fs_skill_tree_allows(const fs_world *world, const fs_entity *entity, const fs_form *form)
{
    if (!form->locked)
        return true;
    FS_EACH (const fs_unlock, unlock, &world->pools[FS_UNLOCKS])
        if (unlock->owner == entity->id && unlock->form == form)
            return true;
    return false;
}

int32_t fs_skill_tree_windup_ms(const fs_rules *rules, const fs_entity *entity)
{
    return at_least(rules->switching.windup_floor_ms,
                    rules->switching.windup_ms + entity->windup_delta_ms);
}

int32_t fs_skill_tree_cooldown_ms(const fs_rules *rules, const fs_entity *entity)
{
    return at_least(rules->switching.cooldown_floor_ms,
                    rules->switching.cooldown_ms + entity->cooldown_delta_ms);
}

int32_t fs_skill_tree_cost(const fs_rules *rules, const fs_entity *entity, const fs_form *form)
{
    int64_t hundredths = (int64_t)form->switch_cost * (100 - entity->cost_discount_percent);
    return at_least(rules->switching.cost_floor, (int32_t)((hundredths + 99) / 100));
}
