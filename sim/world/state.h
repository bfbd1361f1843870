/* The structs of state.def, and the pools that hold them. */
#ifndef FS_WORLD_STATE_H
#define FS_WORLD_STATE_H

#include "rules/rules.h"

#define FIELD(id, since, kind, member, ...) FS_CTYPE_##kind member;
#define REFERENCE(id, since, type, member, ...) const fs_##type *member;
#define SCRATCH(type, member) type member;
#define SINGLE(type, ...)                                                                          \
    typedef struct fs_##type {                                                                     \
        __VA_ARGS__                                                                                \
    } fs_##type;                                                                                   \
    const fs_layout *fs_##type##_layout(void);
#define POOL(constant, type, properties, ...) SINGLE(type, __VA_ARGS__)
#include "world/state.def"

typedef enum fs_pool_kind {
#define SINGLE(...)
#define POOL(constant, ...) FS_##constant,
#include "world/state.def"
    FS_POOL_COUNT
} fs_pool_kind;

/* Each row starts with its `id`, and all but entities go on with an `owner`. Rows are in the order
 * of their ids, or if the layout `is_by_owner`, of their owners first; those leave with the owner.
 */
typedef struct fs_pool {
    const fs_layout *layout;
    void *rows;
    size_t count;
    size_t capacity;
} fs_pool;

/* The body must not add or remove rows of that pool. */
#define FS_EACH(type, row, pool)                                                                   \
    for (type *row = (pool)->rows, *row##_end = row + (pool)->count; row != row##_end; row++)
#define FS_EACH_OWNED(type, row, pool, entity)                                                     \
    for (type *row = fs_pool_row(pool, fs_pool_first_of(pool, entity)),                            \
              *row##_end = fs_pool_row(pool, (pool)->count);                                       \
         row != row##_end && row->owner == (entity); row++)

const fs_layout *fs_pool_layout(fs_pool_kind kind);

static inline void *fs_pool_row(const fs_pool *pool, size_t index)
{
    return (char *)pool->rows + index * pool->layout->size;
}

void fs_pool_reserve(fs_pool *pool, size_t extra_rows);
/* Returns a zeroed row from the reserved room. Later rows move. */
void *fs_pool_insert(fs_pool *pool, size_t index);
void fs_pool_remove(fs_pool *pool, void *row);
void fs_pool_remove_run(fs_pool *pool, void *first, size_t count);
/* The entity that a row is, or belongs to. */
int32_t fs_pool_owner_of(const fs_pool *pool, const void *row);
/* A row's place in the pool's order, as one number. */
int64_t fs_pool_rank_of(const fs_pool *pool, const void *row);

/* For a pool in the order of ids. */
void *fs_pool_find(const fs_pool *pool, int32_t id);

/* For a pool by owner. The first gives where the owner's rows start, or would. */
size_t fs_pool_first_of(const fs_pool *pool, int32_t owner);
size_t fs_pool_count_of(const fs_pool *pool, int32_t owner);
void fs_pool_remove_owned(fs_pool *pool, int32_t owner);

#endif
