#include "combat/skill_tree.h"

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

fs_answer fs_skill_tree_unlock(fs_world *world, const fs_entity *entity, fs_text form_name)
{
    const fs_form *form = fs_rules_form(world->def.rules, form_name);
    if (!form)
        return FS_REFUSED_UNKNOWN_FORM;
    if (fs_skill_tree_allows(world, entity, form))
        return FS_ACCEPTED;
    fs_unlock *unlock = fs_storage_add(world, FS_UNLOCKS, entity->id);
    if (!unlock)
        return FS_REFUSED_FULL;
    unlock->form = form;
    FS_EMIT(world, UNLOCKED, unlocked, entity->id, .form = form->row.name);
    return FS_ACCEPTED;
}

bool fs_skill_tree_allows(const fs_world *world, const fs_entity *entity, const fs_form *form)
{
    if (!form->locked)
        return true;
    FS_EACH_OWNED (const fs_unlock, unlock, &world->pools[FS_UNLOCKS], entity->id)
        if (fs_is_same_row(unlock->form, form))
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
