/* The rows of one kind, in order. */
#ifndef FS_WORLD_POOL_H
#define FS_WORLD_POOL_H

#include "schema/field.h"

/* Where in `rows` one row of a slotted pool is. */
typedef struct fs_slot {
    int32_t owner;
    uint32_t index;
} fs_slot;

/* Each row starts with its `id`, and all but entities go on with an `owner`. Rows are in the order
 * of their ids, or if the layout `is_by_owner`, of their owners first; those leave with the owner.
 *
 * Rows that hold text are too big to shift about, or to copy in every tick. So if the layout
 * `is_slotted`, they stay where they were put, and `slots` has their order: `count` in use, then
 * the free ones, then `retired_count` that this step has removed. Those keep their contents until
 * it is over, so putting `slots` back undoes it. To change such a row, see fs_storage_revise.
 */
typedef struct fs_pool {
    const fs_layout *layout;
    void *rows;
    size_t count;
    size_t capacity;
    fs_slot *slots; /* NULL unless it is slotted. */
    size_t retired_count;
    size_t bookmark; /* Where a search by owner looks first. Any value is safe. */
} fs_pool;

/* The body must not add or remove rows of that pool. */
#define FS_EACH(type, row, pool)                                                                   \
    for (type *row##_at = (pool)->rows, *row##_end = row##_at + (pool)->count, *row;               \
         row##_at != row##_end && (row = fs_pool_resolve(pool, row##_at, sizeof(type)), true);     \
         row##_at++)
#define FS_EACH_OWNED(type, row, pool, entity)                                                     \
    for (type *row##_at = (type *)(pool)->rows + fs_pool_first_of(pool, entity),                   \
              *row##_end = (type *)(pool)->rows + (pool)->count, *row;                             \
         row##_at != row##_end &&                                                                  \
         (row = fs_pool_resolve(pool, row##_at, sizeof(type)))->owner == (entity);                 \
         row##_at++)

/* The row that would be at `place` if the pool were not slotted. */
static inline void *fs_pool_resolve(const fs_pool *pool, const void *place, size_t row_size)
{
    if (!pool->slots)
        return (void *)place;
    size_t index = (size_t)((const char *)place - (const char *)pool->rows) / row_size;
    return (char *)pool->rows + pool->slots[index].index * row_size;
}

static inline void *fs_pool_row(const fs_pool *pool, size_t index)
{
    return (char *)pool->rows +
           (pool->slots ? pool->slots[index].index : index) * pool->layout->size;
}

/* Not for entities. It does not touch a slotted row, so it is quick to scan with. */
static inline int32_t fs_pool_owner_at(const fs_pool *pool, size_t index)
{
    return pool->slots ? pool->slots[index].owner : ((const int32_t *)fs_pool_row(pool, index))[1];
}

static inline bool fs_pool_has_room(const fs_pool *pool)
{
    return pool->count + pool->retired_count < pool->capacity;
}

/* Only between steps. */
void fs_pool_reserve(fs_pool *pool, size_t extra_rows);
void fs_pool_copy(fs_pool *to, const fs_pool *from);
void fs_pool_free(fs_pool *pool);

/* Returns a zeroed row from the reserved room. Later rows move, unless the pool is slotted. Then
 * the caller must give the row its owner through fs_pool_set_owner. */
void *fs_pool_insert(fs_pool *pool, size_t index);
void fs_pool_set_owner(fs_pool *pool, size_t index, int32_t owner);
/* Moves a slotted row to reserved room, and retires the old one. */
void *fs_pool_relocate(fs_pool *pool, const void *row);
void fs_pool_remove(fs_pool *pool, const void *row);
void fs_pool_remove_run(fs_pool *pool, size_t first, size_t count);

/* For a pool in the order of ids. */
void *fs_pool_find(const fs_pool *pool, int32_t id);
/* For a slotted one: the owner's first row from `index` on, or else the count. */
size_t fs_pool_next_of(const fs_pool *pool, int32_t owner, size_t index);

/* For a pool by owner. The first gives where the owner's rows start, or would. */
size_t fs_pool_first_of(const fs_pool *pool, int32_t owner);
size_t fs_pool_count_of(const fs_pool *pool, int32_t owner);
void fs_pool_remove_owned(fs_pool *pool, int32_t owner);

/* For a pass over owners in rising order, from a bookmark of 0: moves the bookmark on to the
 * owner's rows, so that finding them takes no search. Gives whether it has any. */
static inline bool fs_pool_seek(fs_pool *pool, int32_t owner)
{
    while (pool->bookmark < pool->count && fs_pool_owner_at(pool, pool->bookmark) < owner)
        pool->bookmark++;
    return pool->bookmark < pool->count && fs_pool_owner_at(pool, pool->bookmark) == owner;
}

#endif
