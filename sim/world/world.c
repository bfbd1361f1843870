/* A world's lifetime. */
#include "world/world.h"

#include <assert.h>
#include <stdlib.h>

#include "world/undo.h"

fs_world_def fs_world_def_default(const fs_rules *rules)
{
    return (fs_world_def){
        .rules = rules,
        .map = fs_rules_map(rules, rules->default_map),
        .rules_version = FS_RULES_VERSION,
        .tick_hz = 60,
        .entities_max = FS_ENTITIES_MAX,
        .attacks_max = FS_ATTACKS_MAX,
        .rows_max = FS_ROWS_MAX,
    };
}

fs_world *fs_world_create(const fs_world_def *def)
{
    assert(def->map && def->tick_hz >= 1 && def->tick_hz <= FS_TICK_HZ_MAX);
    assert(fs_rules_version_has(def->rules_version, FS_CHANGE_FIRST_RELEASE) &&
           def->rules_version <= FS_RULES_VERSION);
    fs_world *world = fs_alloc(sizeof *world);
    world->def = *def;
    world->counters.random = def->seed;
    world->counters.presentation_random = ~def->seed;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        world->pools[kind].layout = fs_pool_layout(kind);
        fs_pool_reserve(&world->pools[kind], 0);
    }
    world->entity_hints = fs_alloc(sizeof *world->entity_hints);
    return world;
}

void fs_world_destroy(fs_world *world)
{
    if (!world)
        return;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        fs_pool_free(&world->pools[kind]);
    fs_undo_free(&world->undo);
    fs_box_index_free(&world->walls);
    fs_box_index_free(&world->grates);
    free(world->entity_hints);
    free(world->grid.cells);
    free(world->grid.nodes);
    free(world->notes);
    free(world->text);
    free(world->events);
    free(world->blows);
    free(world->candidates);
    free(world);
}

size_t fs_world_pool_limit(const fs_world *world, fs_pool_kind kind)
{
    const fs_world_def *def = &world->def;
    return (size_t)(kind == FS_ENTITIES  ? def->entities_max
                    : kind == FS_ATTACKS ? def->attacks_max
                                         : def->rows_max);
}

const fs_rules *fs_world_rules_named(const fs_world *world, fs_text hash)
{
    return world->def.find_rules ? world->def.find_rules(world->def.shelf, hash) : NULL;
}
