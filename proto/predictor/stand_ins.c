#include "predictor/stand_ins.h"

#include "base/numbers.h"

static fs_entity *add(fs_world *world, int32_t id)
{
    fs_pool *entities = &world->pools[FS_ENTITIES];
    size_t index = 0;
    while (index < entities->count && ((const fs_entity *)entities->rows)[index].id < id)
        index++;
    fs_pool_reserve(entities, 1);
    fs_entity *entity = fs_pool_insert(entities, index);
    const fs_form *form = fs_rules_form(world->def.rules, world->def.rules->player.base_form);
    *entity = (fs_entity){.id = id,
                          .hp = FS_AMOUNT_MAX,
                          .max_hp = FS_AMOUNT_MAX,
                          .form = form,
                          .announced_form = form,
                          .skill_phase = FS_SKILL_DONE,
                          .attack_speed = FS_ATTACK_SPEED_NORMAL};
    return entity;
}

void fs_stand_ins_place(fs_world *world, int32_t own_id, fs_sighting seen)
{
    if (seen.id == 0 || seen.id == own_id)
        return;
    fs_entity *entity = fs_pool_find(&world->pools[FS_ENTITIES], seen.id);
    if (!entity)
        entity = add(world, seen.id);
    const fs_box *bounds = &world->def.map->bounds;
    entity->x = fs_clamp(seen.place.x, bounds->min_x, bounds->max_x);
    entity->z = fs_clamp(seen.place.z, bounds->min_z, bounds->max_z);
    entity->team = fs_clamp(seen.team, 0, FS_TEAM_MAX);
}

void fs_stand_ins_fill(fs_world *world, int32_t own_id)
{
    FS_EACH (const fs_attack, attack, &world->pools[FS_ATTACKS]) {
        bool is_ally = attack->skill && attack->skill->affects == FS_SIDE_ALLIES;
        fs_stand_ins_place(
            world, own_id,
            (fs_sighting){attack->target, {attack->x, attack->z}, is_ally ? attack->team : 0});
    }
}
