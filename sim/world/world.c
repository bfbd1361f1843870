/* A world's lifetime and storage. */
#include "world/world.h"

#include <assert.h>
#include <stdlib.h>

#include "combat/targets.h"

/* Upper bounds on the events from each source, cues included. */
enum {
    /* A buffered switch (5), movement (1), an interruption (6) and a death (8). */
    EVENTS_PER_ENTITY = 20,
    /* A switch (5), with the end of its cue if it is cut short (2). */
    EVENTS_PER_COMMAND = 7,
    EVENTS_PER_ATTACK = 2,
};

fs_world_def fs_world_def_default(const fs_rules *rules)
{
    return (fs_world_def){
        .rules = rules,
        .map = fs_rules_map(rules, rules->default_map),
        .rules_version = FS_RULES_VERSION,
        .tick_hz = 60,
        .entities_max = 16384,
        .attacks_max = 65536,
        .unlocks_max = 65536,
    };
}

fs_world *fs_world_create(const fs_world_def *def)
{
    assert(def->map && def->tick_hz >= 1 && def->tick_hz <= FS_TICK_HZ_MAX);
    assert(def->rules_version >= 1 && def->rules_version <= FS_RULES_VERSION);
    fs_world *world = fs_alloc(sizeof *world);
    world->def = *def;
    world->counters.random = def->seed;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        world->pools[kind].layout = fs_pool_layout(kind);
        fs_pool_reserve(&world->pools[kind], 0);
    }
    return world;
}

void fs_world_destroy(fs_world *world)
{
    if (!world)
        return;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        free(world->pools[kind].rows);
    free(world->events);
    free(world->blows);
    free(world->candidates);
    free(world);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t most_targets_of_any_form(const fs_rules *rules)
{
    int32_t most = 0;
    for (size_t i = 0; i < rules->forms.count; i++)
        if (rules->forms.items[i].attack.max_targets > most)
            most = rules->forms.items[i].attack.max_targets;
    return (size_t)most;
}

void fs_world_reserve(fs_world *world, const fs_command *commands, size_t command_count)
{
    size_t given[FS_COMMAND_COUNT] = {0};
    for (size_t i = 0; i < command_count; i++)
        given[commands[i].kind]++;

    /* Past the limit a spawn needs a despawn first, and that frees a row. */
    size_t spawns = smaller(given[FS_COMMAND_SPAWN], (size_t)world->def.entities_max);
    size_t entities = world->pools[FS_ENTITIES].count + spawns;
    /* An entity starts one attack a tick at most. */
    size_t new_attacks = smaller(given[FS_COMMAND_ATTACK], entities);
    fs_pool_reserve(&world->pools[FS_ENTITIES], spawns);
    fs_pool_reserve(&world->pools[FS_ATTACKS], new_attacks);
    fs_pool_reserve(&world->pools[FS_UNLOCKS], given[FS_COMMAND_UNLOCK]);

    size_t targets = 0;
    if (new_attacks > 0)
        targets = new_attacks * smaller(most_targets_of_any_form(world->def.rules), entities);
    FS_EACH (fs_attack, attack, &world->pools[FS_ATTACKS])
        if (attack->strike_tick <= world->counters.tick)
            targets += smaller((size_t)attack->form->attack.max_targets, entities);
    /* A strike hurts up to its targets, and misses up to as many. */
    size_t blows = given[FS_COMMAND_DAMAGE] + 2 * targets;
    size_t events = entities * EVENTS_PER_ENTITY + command_count * EVENTS_PER_COMMAND +
                    (world->pools[FS_ATTACKS].count + new_attacks) * EVENTS_PER_ATTACK + blows;

    world->blows = fs_grow(world->blows, &world->blow_capacity, blows, sizeof(fs_blow));
    world->events = fs_grow(world->events, &world->event_capacity, events, sizeof(fs_event));
    world->candidates =
        fs_grow(world->candidates, &world->candidate_capacity, entities, sizeof(fs_candidate));
}
