#include "combat/life.h"

#include "base/hash.h"
#include "combat/attacks.h"
#include "combat/energy.h"
#include "combat/forms.h"
#include "combat/skill_tree.h"
#include "space/movement.h"
#include "world/emit.h"

enum { ANY_TEAM = -1 };

static bool is_for_team(const fs_spawn_point *point, int32_t team)
{
    return team == ANY_TEAM || point->team == team;
}

/* One of the team's own points, else one of team 0's, else any, else the middle of the map. */
static fs_spawn_point pick_spawn_point(fs_world *world, int32_t team)
{
    const fs_map *map = world->def.map;
    const int32_t preferences[] = {team, 0, ANY_TEAM};
    for (size_t p = 0; p < FS_COUNT(preferences); p++) {
        uint32_t count = 0;
        for (size_t i = 0; i < map->spawn_points.count; i++)
            count += is_for_team(&map->spawn_points.items[i], preferences[p]);
        if (count == 0)
            continue;
        uint32_t skipped = fs_random_below(&world->counters.random, count);
        for (size_t i = 0; i < map->spawn_points.count; i++)
            if (is_for_team(&map->spawn_points.items[i], preferences[p]) && skipped-- == 0)
                return map->spawn_points.items[i];
    }
    fs_point middle = fs_box_middle(&map->bounds);
    return (fs_spawn_point){.x = middle.x, .z = middle.z};
}

static void add_entity(fs_world *world, int32_t id, const fs_spawn_command *spawn,
                       const fs_form *form, fs_spawn_point start)
{
    const fs_rules *rules = world->def.rules;
    world->counters.last_entity_id = id;
    fs_entity *entity = fs_pool_add(&world->pools[FS_ENTITIES], id);
    entity->name = fs_label_of(spawn->name);
    entity->player = fs_label_of(spawn->player);
    entity->team = fs_given_or(spawn->team, 0);
    entity->hp = entity->hp_max = fs_given_or(spawn->hp, rules->player.hp);
    entity->form = entity->announced_form = form;
    fs_movement_place(entity, (fs_point){start.x, start.z},
                      fs_given_or(spawn->facing, start.facing));
    FS_EMIT(world, SPAWNED, spawned, id, .name = spawn->name, .player = spawn->player,
            .team = entity->team, .form = form->row.name, .x = entity->x, .z = entity->z,
            .facing = entity->facing, .hp = entity->hp);
    fs_energy_set(world, entity, fs_given_or(spawn->energy, rules->energy.max));
}

void fs_life_spawn(fs_world *world, const fs_command *command)
{
    const fs_spawn_command *spawn = &command->as.spawn;
    const fs_rules *rules = world->def.rules;
    const fs_form *form =
        fs_rules_form(rules, spawn->form.bytes ? spawn->form : rules->player.base_form);
    int32_t id = command->entity ? command->entity : world->counters.last_entity_id + 1;
    bool is_placed = spawn->x != FS_ABSENT || spawn->z != FS_ABSENT;
    fs_point place = {fs_given_or(spawn->x, 0), fs_given_or(spawn->z, 0)};

    if (id <= world->counters.last_entity_id)
        fs_reject(world, command, FS_REFUSED_ID_USED);
    else if (id > FS_ID_MAX || world->pools[FS_ENTITIES].count >= (size_t)world->def.entities_max)
        fs_reject(world, command, FS_REFUSED_FULL);
    else if (!form)
        fs_reject(world, command, FS_REFUSED_UNKNOWN_FORM);
    else if (!is_placed)
        add_entity(world, id, spawn, form, pick_spawn_point(world, fs_given_or(spawn->team, 0)));
    else if (!fs_box_contains(&world->def.map->bounds, place))
        fs_reject(world, command, FS_REFUSED_OUT_OF_BOUNDS);
    else if (fs_wall_between(world->def.map, place, place))
        fs_reject(world, command, FS_REFUSED_IN_WALL);
    else
        add_entity(world, id, spawn, form, (fs_spawn_point){.x = place.x, .z = place.z});
}

void fs_life_despawn(fs_world *world, fs_entity *entity)
{
    fs_attacks_cancel(world, entity);
    fs_skill_tree_forget(world, entity);
    fs_emit(world, FS_EVENT_DESPAWNED, entity->id);
    fs_pool_remove(&world->pools[FS_ENTITIES], entity);
}

void fs_life_die(fs_world *world, fs_entity *entity, int32_t killer)
{
    const fs_player_rules *rules = &world->def.rules->player;
    entity->hp = 0;
    entity->move_percent = 0;
    entity->revive_ticks = rules->revives ? fs_world_ticks_of(world, rules->revive_ms) : 0;
    FS_EMIT(world, DIED, died, entity->id, .by = killer,
            .revive_tick = rules->revives ? world->counters.tick + entity->revive_ticks : 0);
    fs_forms_reset(world, entity);
    fs_energy_set(world, entity, 0);
    fs_attacks_cancel(world, entity);
}

void fs_life_update(fs_world *world, fs_entity *entity)
{
    if (entity->revive_ticks == 0 || --entity->revive_ticks > 0)
        return;
    fs_spawn_point start = pick_spawn_point(world, entity->team);
    fs_movement_place(entity, (fs_point){start.x, start.z}, start.facing);
    entity->hp = entity->hp_max;
    FS_EMIT(world, REVIVED, revived, entity->id, .x = entity->x, .z = entity->z,
            .facing = entity->facing, .hp = entity->hp);
    fs_energy_set(world, entity, world->def.rules->energy.max);
}
