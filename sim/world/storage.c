#include "world/storage.h"

#include <assert.h>
#include <stdlib.h>

#include "space/grid.h"

enum { ENTITIES_PER_SPARE_ROW = 32 };

int32_t *fs_storage_last_id(fs_counters *counters, fs_pool_kind kind)
{
    switch (kind) {
    case FS_ENTITIES:
        return &counters->last_entity_id;
    case FS_ATTACKS:
        return &counters->last_attack_id;
    case FS_TRAILS:
        return &counters->tick;
    /* Presentation has its own, so that it cannot change what gameplay counts. */
    case FS_CLIPS:
        return &counters->last_clip_id;
    case FS_GFX:
        return &counters->last_gfx_instance;
    case FS_LOOPING_SOUNDS:
    case FS_HIDDEN_SUBMESHES:
        return &counters->last_shown_id;
    default:
        return &counters->last_row_id;
    }
}

bool fs_storage_allows(const fs_world *world, fs_pool_kind kind, size_t rows)
{
    /* The margin covers what one command adds to other pools that share the counter. */
    enum { ID_MARGIN = 1024 };
    size_t last_id = (size_t)*fs_storage_last_id((fs_counters *)&world->counters, kind);
    return world->pools[kind].count + rows <= fs_world_pool_limit(world, kind) &&
           last_id + rows + ID_MARGIN <= FS_ID_MAX;
}

static void note_index(fs_world *world, size_t index)
{
    const fs_entity *entity = (const fs_entity *)world->pools[FS_ENTITIES].rows + index;
    world->entity_hints[(uint32_t)entity->id & world->hint_mask] = (uint16_t)index;
}

void *fs_storage_add(fs_world *world, fs_pool_kind kind, int32_t owner)
{
    fs_pool *pool = &world->pools[kind];
    int32_t *last_id = fs_storage_last_id(&world->counters, kind);
    if (pool->count >= fs_world_pool_limit(world, kind) || *last_id >= FS_ID_MAX ||
        !fs_storage_has(world, kind, fs_pool_has_room(pool)))
        return NULL;
    size_t index = pool->layout->is_by_owner
                       ? fs_pool_first_of(pool, owner) + fs_pool_count_of(pool, owner)
                       : pool->count;
    int32_t *row = fs_pool_insert(pool, index);
    *row = ++*last_id;
    if (kind == FS_ENTITIES)
        note_index(world, index);
    else
        fs_pool_set_owner(pool, index, owner);
    return row;
}

void *fs_storage_revise(fs_world *world, fs_pool_kind kind, const void *row)
{
    fs_pool *pool = &world->pools[kind];
    if (*(const int32_t *)row > *fs_storage_last_id(&world->undo.counters, kind))
        return (void *)row;
    return fs_storage_has(world, kind, fs_pool_has_room(pool)) ? fs_pool_relocate(pool, row) : NULL;
}

void fs_storage_sweep(fs_world *world)
{
    if (!world->has_gone)
        return;
    fs_pool *pool = &world->pools[FS_ENTITIES];
    fs_entity *rows = pool->rows;
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        if (rows[i].is_gone)
            continue;
        if (kept != i)
            rows[kept] = rows[i];
        note_index(world, kept++);
    }
    pool->count = kept;
    world->has_gone = false;
}

fs_text fs_storage_keep_text(fs_world *world, const char *string)
{
    size_t size = strlen(string);
    if (size == 0 ||
        !fs_storage_has(world, FS_LACKS_TEXT, size <= world->text_capacity - world->text_size))
        return fs_text_of("");
    fs_text copy = {memcpy(world->text + world->text_size, string, size), size};
    world->text_size += size;
    return copy;
}

static bool lacked(const fs_world *world, int what)
{
    return (world->shortages & UINT32_C(1) << what) != 0;
}

/* At least `usual`, and twice what it was if the last try lacked it. */
static void *grow(const fs_world *world, int what, void *items, size_t *capacity, size_t usual,
                  size_t item_size)
{
    size_t needed = lacked(world, what) ? 2 * *capacity : 0;
    if (items && needed <= *capacity && usual <= *capacity)
        return items;
    return fs_grow_a_little(items, capacity, needed > usual ? needed : usual, item_size);
}

static size_t count_spawns(const fs_world *world, const fs_command *commands, size_t command_count)
{
    const fs_map *map = world->def.map;
    size_t count = 0;
    for (size_t i = 0; i < command_count; i++)
        count += commands[i].kind == FS_COMMAND_SPAWN && !commands[i].by_player;
    if (world->counters.tick > 0)
        return count;
    for (size_t i = 0; i < map->npc_spawns.count; i++)
        count += (size_t)map->npc_spawns.items[i].count;
    return count + map->matter_spawns.count;
}

static void reserve_pool(fs_world *world, fs_pool_kind kind, size_t added)
{
    fs_pool *pool = &world->pools[kind];
    size_t spare = pool->capacity - pool->count;
    /* A second try is dear in a big world, so one keeps some room in each pool that it uses. */
    size_t usual = pool->count > 0 ? world->pools[FS_ENTITIES].count / ENTITIES_PER_SPARE_ROW : 0;
    if (spare < usual)
        added += 2 * usual;
    /* What a tick adds is what ran out, so that is doubled, and not the whole pool. */
    if (lacked(world, kind) && added < 2 * spare + 2)
        added = 2 * spare + 2;
    if (added > spare)
        fs_pool_reserve(pool, added);
}

/* For all that has one item for each entity. */
static void reserve_lookups(fs_world *world)
{
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    fs_grid_reserve(world);
    if (entities->capacity <= world->candidate_capacity)
        return;
    world->candidate_capacity = entities->capacity;
    world->candidates = fs_resize(world->candidates, entities->capacity, sizeof(fs_candidate));
    while (world->hint_mask < 2 * entities->capacity)
        world->hint_mask = 2 * world->hint_mask + 1;
    free(world->entity_hints);
    world->entity_hints = fs_alloc((world->hint_mask + (size_t)1) * sizeof *world->entity_hints);
    for (size_t i = 0; i < entities->count; i++)
        note_index(world, i);
}

void fs_world_reserve(fs_world *world, const fs_command *commands, size_t command_count)
{
    size_t spawns = count_spawns(world, commands, command_count);
    bool shows = !world->def.skips_presentation;
    size_t entity_count = world->pools[FS_ENTITIES].count;
    bool may_grow = spawns > 0 || world->shortages != 0 || entity_count >= ENTITIES_PER_SPARE_ROW;
    for (fs_pool_kind kind = 0; may_grow && kind < FS_POOL_COUNT; kind++)
        reserve_pool(world, kind, kind == FS_ENTITIES || (kind == FS_CLIPS && shows) ? spawns : 0);
    reserve_lookups(world);
    fs_undo_reserve(world);
    const fs_map *map = world->def.map;
    fs_box_index_build(&world->walls, &map->bounds, map->walls.items, map->walls.count);
    fs_box_index_build(&world->grates, &map->bounds, map->grates.items, map->grates.count);

    /* The first tick has the events of every spawn, far more than any that follows. */
    if (world->counters.tick == 1 && world->shortages == 0) {
        world->event_capacity /= 8;
        world->events = fs_resize(world->events, world->event_capacity, sizeof(fs_event));
    }
    world->events = grow(world, FS_LACKS_EVENTS, world->events, &world->event_capacity,
                         16 + command_count + entity_count / 4 + 4 * spawns, sizeof(fs_event));
    world->blows = grow(world, FS_LACKS_BLOWS, world->blows, &world->blow_capacity,
                        4 + entity_count / ENTITIES_PER_SPARE_ROW, sizeof(fs_blow));
    world->notes =
        grow(world, FS_LACKS_NOTES, world->notes, &world->note_capacity, 2, sizeof(fs_flight_note));
    world->text = grow(world, FS_LACKS_TEXT, world->text, &world->text_capacity,
                       256 + (shows ? entity_count + 16 * spawns : 0), 1);
    world->shortages = 0;
}

size_t fs_storage_bytes(const fs_world *world)
{
    size_t bytes = sizeof *world + world->event_capacity * sizeof(fs_event) +
                   world->blow_capacity * sizeof(fs_blow) +
                   world->note_capacity * sizeof(fs_flight_note) + world->text_capacity +
                   world->candidate_capacity * sizeof(fs_candidate) +
                   (world->hint_mask + (size_t)1) * sizeof *world->entity_hints +
                   fs_grid_bytes(&world->grid) + fs_box_index_bytes(&world->walls) +
                   fs_box_index_bytes(&world->grates) + fs_undo_bytes(&world->undo);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &world->pools[kind];
        bytes += pool->capacity * (pool->layout->size + (pool->slots ? sizeof(fs_slot) : 0));
    }
    return bytes;
}
