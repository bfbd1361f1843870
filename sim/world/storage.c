#include "world/storage.h"

#include "combat/targets.h"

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

void *fs_storage_add(fs_world *world, fs_pool_kind kind, int32_t owner)
{
    fs_pool *pool = &world->pools[kind];
    int32_t *last_id = fs_storage_last_id(&world->counters, kind);
    if (pool->count >= fs_world_pool_limit(world, kind) || *last_id >= FS_ID_MAX ||
        !fs_storage_has(world, kind, pool->count < pool->capacity))
        return NULL;
    size_t index = pool->layout->is_by_owner ? fs_pool_first_of(pool, owner + 1) : pool->count;
    const int32_t head[] = {++*last_id, owner};
    return memcpy(fs_pool_insert(pool, index), head,
                  kind == FS_ENTITIES ? sizeof *head : sizeof head);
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

static void copy_rows(fs_pool *to, const fs_pool *from)
{
    to->count = from->count;
    if (from->count > 0)
        memcpy(to->rows, from->rows, from->count * from->layout->size);
}

void fs_storage_back_up(fs_world *world)
{
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        copy_rows(&world->backups[kind], &world->pools[kind]);
}

void fs_storage_restore(fs_world *world)
{
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        copy_rows(&world->pools[kind], &world->backups[kind]);
}

/* At least `usual`, and twice what it was if the last try lacked it. */
static void *grow(const fs_world *world, int what, void *items, size_t *capacity, size_t usual,
                  size_t item_size)
{
    size_t needed = world->shortages & UINT32_C(1) << what ? 2 * *capacity : 0;
    if (items && needed <= *capacity && usual <= *capacity)
        return items;
    return fs_grow(items, capacity, needed > usual ? needed : usual, item_size);
}

void fs_world_reserve(fs_world *world, const fs_command *commands, size_t command_count)
{
    size_t spawns = 0;
    for (size_t i = 0; i < command_count; i++)
        spawns += commands[i].kind == FS_COMMAND_SPAWN && !commands[i].by_player;

    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        fs_pool *pool = &world->pools[kind];
        fs_pool *backup = &world->backups[kind];
        size_t added = kind == FS_ENTITIES || kind == FS_CLIPS ? spawns : 0;
        pool->rows =
            grow(world, kind, pool->rows, &pool->capacity, pool->count + added, pool->layout->size);
        if (pool->count > backup->capacity)
            backup->rows =
                fs_grow(backup->rows, &backup->capacity, pool->count, pool->layout->size);
    }
    world->events = grow(world, FS_LACKS_EVENTS, world->events, &world->event_capacity,
                         64 + 2 * command_count + 2 * spawns, sizeof(fs_event));
    world->blows =
        grow(world, FS_LACKS_BLOWS, world->blows, &world->blow_capacity, 8, sizeof(fs_blow));
    world->notes =
        grow(world, FS_LACKS_NOTES, world->notes, &world->note_capacity, 4, sizeof(fs_flight_note));
    world->text = grow(world, FS_LACKS_TEXT, world->text, &world->text_capacity, 512, 1);
    world->candidates = fs_grow(world->candidates, &world->candidate_capacity,
                                world->pools[FS_ENTITIES].capacity, sizeof(fs_candidate));
    world->shortages = 0;
}
