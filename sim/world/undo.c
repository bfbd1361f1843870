#include "world/undo.h"

#include <assert.h>
#include <stdlib.h>

#include "base/prefetch.h"

typedef struct fs_busy_fields {
    int32_t id;
#define DECLARE(member, id) int32_t member;
    FS_BUSY_FIELDS(DECLARE)
} fs_busy_fields;

static void *copied_part(const fs_pool *pool)
{
    return pool->slots ? (void *)pool->slots : pool->rows;
}

static size_t copied_size(const fs_pool *pool)
{
    return pool->slots ? pool->capacity * sizeof(fs_slot) : pool->count * pool->layout->size;
}

void fs_undo_reserve(fs_world *world)
{
    fs_undo *undo = &world->undo;
    size_t size = 0;
    for (fs_pool_kind kind = FS_ENTITIES + 1; kind < FS_POOL_COUNT; kind++)
        size += copied_size(&world->pools[kind]);
    if (!undo->copies || size > undo->copies_capacity)
        undo->copies = fs_grow(undo->copies, &undo->copies_capacity, size, 1);
    size_t count = world->pools[FS_ENTITIES].count;
    if (count > undo->entity_capacity) {
        undo->busy =
            fs_grow_a_little(undo->busy, &undo->entity_capacity, count, sizeof *undo->busy);
        free(undo->edited);
        undo->edited = fs_resize(NULL, undo->entity_capacity, sizeof *undo->edited);
    }
}

/* This is a step's first pass, and a zone's entities have left the cache since the last. */
enum { PREFETCH_AHEAD = 8 };

void fs_undo_begin(fs_world *world)
{
    fs_undo *undo = &world->undo;
    undo->counters = world->counters;
    undo->edited_count = 0;
    undo->last_entity_id = 0;
    undo->row_counts[FS_ENTITIES] = world->pools[FS_ENTITIES].count;
    assert(undo->row_counts[FS_ENTITIES] <= undo->entity_capacity);
    fs_busy_fields *busy = undo->busy;
    FS_EACH_ENTITY (fs_entity, entity, world) {
#define SAVE(member, id) .member = entity->member,
        *busy++ = (fs_busy_fields){.id = entity->id, FS_BUSY_FIELDS(SAVE)};
        entity->is_edited = false;
        if (entity_end - entity > PREFETCH_AHEAD)
            fs_prefetch(entity + PREFETCH_AHEAD, offsetof(fs_entity, name));
    }
    if (busy != undo->busy)
        undo->last_entity_id = busy[-1].id;

    size_t used = 0;
    for (fs_pool_kind kind = FS_ENTITIES + 1; kind < FS_POOL_COUNT; kind++) {
        fs_pool *pool = &world->pools[kind];
        size_t size = copied_size(pool);
        pool->retired_count = 0;
        undo->row_counts[kind] = pool->count;
        if (size == 0)
            continue;
        assert(used + size <= undo->copies_capacity);
        memcpy(undo->copies + used, copied_part(pool), size);
        used += size;
    }
}

void fs_undo_save_entity(fs_world *world, fs_entity *entity)
{
    fs_undo *undo = &world->undo;
    if (entity->id <= undo->last_entity_id) {
        assert(undo->edited_count < undo->entity_capacity);
        undo->edited[undo->edited_count++] = *entity;
    }
    entity->is_edited = true;
    entity->has_calm_sum = false;
}

/* Drops those that have spawned, and opens a gap with only an id for each that was swept. */
static void restore_entity_order(fs_pool *pool, const fs_undo *undo)
{
    fs_entity *rows = pool->rows;
    size_t left = pool->count;
    pool->count = undo->row_counts[FS_ENTITIES];
    while (left > 0 && rows[left - 1].id > undo->last_entity_id)
        left--;
    for (size_t i = pool->count; i > left; i--) {
        if (left > 0 && rows[left - 1].id == undo->busy[i - 1].id)
            rows[i - 1] = rows[--left];
        else
            rows[i - 1].id = undo->busy[i - 1].id;
    }
}

void fs_undo_roll_back(fs_world *world)
{
    const fs_undo *undo = &world->undo;
    world->counters = undo->counters;
    fs_pool *entities = &world->pools[FS_ENTITIES];
    restore_entity_order(entities, undo);
    for (size_t i = 0; i < undo->edited_count; i++)
        *(fs_entity *)fs_pool_find(entities, undo->edited[i].id) = undo->edited[i];
    const fs_busy_fields *busy = undo->busy;
    FS_EACH_ENTITY (fs_entity, entity, world) {
#define RESTORE(member, id) entity->member = busy->member;
        FS_BUSY_FIELDS(RESTORE)
        entity->clips_due_tick = 0;
        busy++;
    }

    size_t used = 0;
    for (fs_pool_kind kind = FS_ENTITIES + 1; kind < FS_POOL_COUNT; kind++) {
        fs_pool *pool = &world->pools[kind];
        pool->count = undo->row_counts[kind];
        size_t size = copied_size(pool);
        memcpy(copied_part(pool), undo->copies + used, size);
        used += size;
    }
}

size_t fs_undo_bytes(const fs_undo *undo)
{
    return undo->copies_capacity +
           undo->entity_capacity * (sizeof *undo->busy + sizeof *undo->edited);
}

void fs_undo_free(fs_undo *undo)
{
    free(undo->copies);
    free(undo->busy);
    free(undo->edited);
}
