#include "combat/spawning.h"

#include "base/hash.h"
#include "combat/bodies.h"
#include "combat/energy.h"
#include "combat/known_skills.h"
#include "space/movement.h"

enum { ANY_TEAM = -1 };

static bool is_for_team(const fs_spawn_point *point, int32_t team)
{
    return team == ANY_TEAM || point->team == team;
}

static int32_t scattered(fs_world *world, int32_t centre, int32_t spread_mm)
{
    return centre - spread_mm +
           (int32_t)fs_random_below(&world->counters.random, 2 * (uint32_t)spread_mm + 1);
}

fs_point fs_spawning_scatter(fs_world *world, fs_point centre, int32_t spread_mm)
{
    const fs_map *map = world->def.map;
    fs_point place;
    place.x = scattered(world, centre.x, spread_mm);
    place.z = scattered(world, centre.z, spread_mm);
    bool is_reachable =
        fs_box_contains(&map->bounds, place) && !fs_world_wall_between(world, centre, place);
    return is_reachable ? place : centre;
}

static fs_spawn_point spread_out(fs_world *world, fs_spawn_point point)
{
    if (point.spread_mm > 0) {
        fs_point place = fs_spawning_scatter(world, (fs_point){point.x, point.z}, point.spread_mm);
        point.x = place.x;
        point.z = place.z;
    }
    return point;
}

fs_spawn_point fs_spawning_pick_point(fs_world *world, int32_t team)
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
                return spread_out(world, map->spawn_points.items[i]);
    }
    fs_point middle = fs_box_middle(&map->bounds);
    return (fs_spawn_point){.x = middle.x, .z = middle.z};
}

fs_answer fs_spawning_check_place(const fs_world *world, fs_point place)
{
    if (!fs_box_contains(&world->def.map->bounds, place))
        return FS_REFUSED_OUT_OF_BOUNDS;
    return fs_world_wall_between(world, place, place) ? FS_REFUSED_IN_WALL : FS_ACCEPTED;
}

void fs_spawning_settle(fs_entity *entity)
{
    if (entity->npc || entity->matter) {
        entity->home_x = entity->x;
        entity->home_z = entity->z;
    }
}

static fs_text given_or(fs_text given, fs_text fallback)
{
    return given.bytes ? given : fallback;
}

/* Fills in all that the command and the rules decide, without touching the world. */
static fs_answer draft(const fs_rules *rules, const fs_spawn_command *spawn, fs_entity *entity)
{
    bool is_known = true;
    const fs_npc *npc = fs_choose_row(rules, "npcs", spawn->npc, NULL, &is_known);
    const fs_matter *matter = fs_choose_row(rules, "matter", spawn->matter, NULL, &is_known);
    bool is_player = !npc && !matter;
    const fs_text none = {0};
    fs_text row_name = npc ? npc->row.name : FS_NAME_OF(matter);
    fs_text row_model = npc ? npc->model : matter ? matter->model : none;
    fs_text row_weapon = npc ? npc->weapon : is_player ? rules->player.weapon : none;
    int32_t hp = npc ? npc->hp : matter ? 1 : rules->player.hp;

    *entity = (fs_entity){
        .name = fs_label_of(given_or(spawn->name, row_name)),
        .player = fs_label_of(spawn->player),
        .team = fs_given_or(spawn->team, npc ? npc->team : 0),
        .hp = fs_given_or(spawn->hp, hp),
        .form = fs_rules_form(rules, given_or(spawn->form, rules->player.base_form)),
        .npc = npc,
        .matter = npc ? NULL : matter,
        .gender = fs_given_or(spawn->gender, FS_MALE),
        .attack_speed = fs_given_or(spawn->attack_speed, rules->player.attack_speed),
        .nonce = fs_given_or(spawn->nonce, 0),
        .knows_every_skill = is_player && !spawn->skills.bytes,
    };
    entity->max_hp = entity->hp;
    entity->announced_form = entity->form;
    entity->weapon =
        fs_choose_row(rules, "weapons", given_or(spawn->weapon, row_weapon), NULL, &is_known);
    entity->profession = fs_choose_row(
        rules, "professions",
        given_or(spawn->profession, is_player ? rules->player.profession : none), NULL, &is_known);
    entity->model = entity->own_model =
        fs_choose_row(rules, "models", given_or(spawn->model, row_model),
                      fs_profession_model(rules, entity->profession, entity->gender), &is_known);
    if (!entity->form)
        return FS_REFUSED_UNKNOWN_FORM;
    return is_known ? FS_ACCEPTED : FS_REFUSED_UNKNOWN_NAME;
}

static void announce(fs_world *world, const fs_entity *entity, const fs_command *command)
{
    const fs_spawn_command *spawn = &command->as.spawn;
    fs_text row_name = entity->npc ? entity->npc->row.name : FS_NAME_OF(entity->matter);
    FS_EMIT(world, SPAWNED, spawned, entity->id, .name = given_or(spawn->name, row_name),
            .player = spawn->player, .team = entity->team, .form = entity->form->row.name,
            .x = entity->x, .z = entity->z, .facing = entity->facing, .hp = entity->hp,
            .kind = entity->npc      ? FS_KIND_NPC
                    : entity->matter ? FS_KIND_MATTER
                                     : FS_KIND_PLAYER,
            .row = row_name, .model = FS_NAME_OF(entity->model),
            .model_path = entity->model ? entity->model->path : (fs_text){0}, .seq = command->seq);
}

static void teach(fs_world *world, fs_entity *entity, fs_text skills)
{
    size_t count;
    const fs_npc *npc = skills.bytes ? NULL : entity->npc;
    fs_known_skills_grant_list(world, entity, skills, &count);
    for (size_t i = 0; npc && i < npc->skills.count; i++) {
        const fs_skill *skill = FS_FIND(world->def.rules->skills, npc->skills.items[i].skill);
        fs_known_skills_grant(world, entity, skill->row.name,
                              npc->level < skill->max_level ? npc->level : skill->max_level);
    }
}

static fs_answer check(fs_world *world, const fs_command *command, int32_t id, fs_entity *drafted)
{
    const fs_spawn_command *spawn = &command->as.spawn;
    if (id <= world->counters.last_entity_id)
        return FS_REFUSED_ID_USED;
    if (world->pools[FS_ENTITIES].count >= (size_t)world->def.entities_max)
        fs_storage_sweep(world);
    if (id > FS_ID_MAX || world->pools[FS_ENTITIES].count >= (size_t)world->def.entities_max)
        return FS_REFUSED_FULL;
    size_t skill_count = 0;
    fs_answer answer = draft(world->def.rules, spawn, drafted);
    if (answer == FS_ACCEPTED)
        answer = fs_known_skills_grant_list(world, NULL, spawn->skills, &skill_count);
    if (drafted->npc && !spawn->skills.bytes)
        skill_count = drafted->npc->skills.count;
    if (answer == FS_ACCEPTED && skill_count > 0 &&
        !fs_storage_allows(world, FS_KNOWN_SKILLS, skill_count))
        return FS_REFUSED_FULL;
    return answer;
}

fs_answer fs_spawning_spawn(fs_world *world, const fs_command *command)
{
    const fs_spawn_command *spawn = &command->as.spawn;
    int32_t id = command->entity ? command->entity : world->counters.last_entity_id + 1;
    bool is_placed = spawn->x != FS_ABSENT || spawn->z != FS_ABSENT;
    fs_spawn_point start = {.x = fs_given_or(spawn->x, 0), .z = fs_given_or(spawn->z, 0)};
    fs_entity drafted;
    fs_answer answer = check(world, command, id, &drafted);
    if (answer == FS_ACCEPTED && is_placed)
        answer = fs_spawning_check_place(world, (fs_point){start.x, start.z});
    if (answer != FS_ACCEPTED)
        return answer;

    world->counters.last_entity_id = id - 1;
    fs_entity *entity = fs_storage_add(world, FS_ENTITIES, 0);
    if (!entity)
        return FS_REFUSED_FULL;
    *entity = drafted;
    entity->id = id;
    if (!is_placed)
        start = fs_spawning_pick_point(world, entity->team);
    fs_movement_place(world, entity, (fs_point){start.x, start.z},
                      fs_given_or(spawn->facing, start.facing));
    fs_spawning_settle(entity);
    announce(world, entity, command);
    if (!entity->matter) {
        fs_energy_set(world, entity, fs_given_or(spawn->energy, world->def.rules->energy.max));
        teach(world, entity, spawn->skills);
    }
    return FS_ACCEPTED;
}
