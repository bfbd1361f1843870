#include "world/reloading.h"

#include "combat/bodies.h"
#include "combat/energy.h"
#include "combat/life.h"
#include "combat/stances.h"
#include "combat/stats.h"
#include "space/movement.h"

static void renew_references(const fs_rules *rules, const fs_layout *layout, void *owner)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        const fs_row *row = field->type == FS_FIELD_ROW && !field->is_in_progress
                                ? fs_field_row(field, owner)
                                : NULL;
        if (row) {
            row = fs_rules_latest(rules, field->refers_to, row);
            memcpy(fs_field_at(field, owner), &row, sizeof(const fs_row *));
        }
    }
}

static int32_t rule_hp(const fs_rules *rules, const fs_entity *entity)
{
    return entity->npc ? entity->npc->hp : rules->player.hp;
}

static fs_point within(const fs_box *bounds, int32_t x, int32_t z)
{
    return (fs_point){fs_clamp(x, bounds->min_x, bounds->max_x),
                      fs_clamp(z, bounds->min_z, bounds->max_z)};
}

static void keep_in_bounds(fs_world *world, fs_entity *entity)
{
    const fs_box *bounds = &world->def.map->bounds;
    if (entity->npc || entity->matter) {
        fs_point home = within(bounds, entity->home_x, entity->home_z);
        entity->home_x = home.x;
        entity->home_z = home.z;
    }
    if (fs_box_contains(bounds, fs_position_of(entity)))
        return;
    fs_movement_place(world, entity, within(bounds, entity->x, entity->z), entity->facing);
    FS_EMIT(world, TELEPORTED, teleported, entity->id, .x = entity->x, .z = entity->z,
            .facing = entity->facing);
}

/* A value that came from the old rules follows them. One that a director chose stays. */
static void renew_entity(fs_world *world, const fs_rules *old, fs_entity *entity)
{
    const fs_rules *rules = world->def.rules;
    bool has_rule_hp = !entity->matter && entity->max_hp == rule_hp(old, entity);
    renew_references(rules, fs_entity_layout(), entity);
    if (entity->phase == FS_PHASE_RECOVERY)
        entity->form = entity->target_form;
    if (has_rule_hp && entity->max_hp != rule_hp(rules, entity)) {
        bool is_whole = entity->hp == entity->max_hp;
        entity->max_hp = rule_hp(rules, entity);
        entity->hp = is_whole ? entity->max_hp : fs_clamp(entity->hp, 0, entity->max_hp);
        FS_EMIT(world, MAX_HP_CHANGED, max_hp_changed, entity->id, .max_hp = entity->max_hp,
                .hp = entity->hp);
    }
    if (entity->attack_speed == old->player.attack_speed)
        entity->attack_speed = rules->player.attack_speed;
    entity->open_mm = 0;
    keep_in_bounds(world, entity);
    if (!fs_stance_of(rules, entity))
        fs_stances_stand(world, entity);
    fs_bodies_refresh(world, entity);
    /* Its owner extrapolates from the last rate and maximum that it was told. */
    if (!entity->matter && (old->energy.max != rules->energy.max ||
                            old->energy.regen_per_s != rules->energy.regen_per_s))
        fs_energy_spend(world, entity, 0);
}

fs_answer fs_reloading_reload(fs_world *world, fs_text revision)
{
    const fs_rules *old = world->def.rules;
    const fs_rules *rules = fs_world_rules_named(world, revision);
    const fs_map *map = rules ? fs_rules_map(rules, world->def.map->row.name) : NULL;
    if (!map)
        return FS_REFUSED_UNKNOWN_NAME;
    world->def.rules = rules;
    world->def.map = map;
    world->counters.revision = fs_label_of(revision);
    FS_EMIT(world, RULES_CHANGED, rules_changed, 0, .revision = revision);
    for (fs_pool_kind kind = FS_ENTITIES + 1; kind < FS_POOL_COUNT; kind++)
        for (size_t i = 0; i < world->pools[kind].count; i++)
            renew_references(rules, world->pools[kind].layout, fs_pool_row(&world->pools[kind], i));
    FS_EACH_ENTITY (const fs_entity, entity, world)
        renew_entity(world, old, fs_undo_edit(world, entity));
    return FS_ACCEPTED;
}

bool fs_reloading_holds(const fs_world *world, const fs_rules *rules)
{
    for (const fs_pool *pool = world->pools; pool < world->pools + FS_POOL_COUNT; pool++) {
        for (size_t f = 0; f < pool->layout->field_count; f++) {
            const fs_field *field = &pool->layout->fields[f];
            for (size_t i = 0; field->type == FS_FIELD_ROW && i < pool->count; i++) {
                const fs_row *row = fs_field_row(field, fs_pool_row(pool, i));
                if (row && row->rules == rules)
                    return true;
            }
        }
    }
    return rules == world->def.rules;
}
