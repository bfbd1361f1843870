#include "world/state.h"

#include <assert.h>

#define UNHASHED 0
#define FIELD(number, since, kind, member, ...)                                                    \
    FS_DESCRIBE(kind, member, .id = number, .is_gameplay = (since) != UNHASHED, __VA_ARGS__)
#define REFERENCE(number, since, type, member, ...) FIELD(number, since, ROW, member, __VA_ARGS__)
#define SCRATCH(type, member)
#define SINGLE(type, ...)                                                                          \
    FS_DEFINE_LAYOUT(fs_##type##_layout, fs_##type, (.name = #type), __VA_ARGS__);
#define POOL(constant, type, properties, ...)                                                      \
    FS_DEFINE_LAYOUT(fs_##type##_layout, fs_##type, (.name = #type, FS_UNWRAP properties),         \
                     __VA_ARGS__);
#include "world/state.def"

const fs_layout *fs_pool_layout(fs_pool_kind kind)
{
    static const fs_layout *(*const layouts[])(void) = {
#define SINGLE(...)
#define POOL(constant, type, ...) fs_##type##_layout,
#include "world/state.def"
    };
    assert(kind < FS_POOL_COUNT);
    return layouts[kind]();
}

enum { ID, OWNER };

static int32_t key_of(const void *row, size_t key)
{
    int32_t value;
    memcpy(&value, (const char *)row + key * sizeof value, sizeof value);
    return value;
}

/* The first row whose key is not below `value`. */
static size_t lower_bound(const fs_pool *pool, size_t key, int64_t value)
{
    size_t low = 0;
    size_t high = pool->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (key_of(fs_pool_row(pool, middle), key) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void fs_pool_reserve(fs_pool *pool, size_t extra_rows)
{
    pool->rows = fs_grow(pool->rows, &pool->capacity, pool->count + extra_rows, pool->layout->size);
}

void *fs_pool_insert(fs_pool *pool, size_t index)
{
    assert(pool->count < pool->capacity);
    size_t size = pool->layout->size;
    char *row = fs_pool_row(pool, index);
    memmove(row + size, row, (pool->count++ - index) * size);
    return memset(row, 0, size);
}

void fs_pool_remove_run(fs_pool *pool, void *first, size_t count)
{
    char *next = (char *)first + count * pool->layout->size;
    memmove(first, next, (size_t)((char *)fs_pool_row(pool, pool->count) - next));
    pool->count -= count;
}

void fs_pool_remove(fs_pool *pool, void *row)
{
    fs_pool_remove_run(pool, row, 1);
}

int32_t fs_pool_owner_of(const fs_pool *pool, const void *row)
{
    return key_of(row, pool->layout == fs_entity_layout() ? ID : OWNER);
}

void *fs_pool_find(const fs_pool *pool, int32_t id)
{
    size_t index = lower_bound(pool, ID, id);
    return index < pool->count && key_of(fs_pool_row(pool, index), ID) == id
               ? fs_pool_row(pool, index)
               : NULL;
}

size_t fs_pool_first_of(const fs_pool *pool, int32_t owner)
{
    return lower_bound(pool, OWNER, owner);
}

size_t fs_pool_count_of(const fs_pool *pool, int32_t owner)
{
    return lower_bound(pool, OWNER, (int64_t)owner + 1) - fs_pool_first_of(pool, owner);
}

void fs_pool_remove_owned(fs_pool *pool, int32_t owner)
{
    fs_pool_remove_run(pool, fs_pool_row(pool, fs_pool_first_of(pool, owner)),
                       fs_pool_count_of(pool, owner));
}

int64_t fs_pool_rank_of(const fs_pool *pool, const void *row)
{
    int64_t id = *(const int32_t *)row;
    int64_t owner = fs_pool_owner_of(pool, row);
    if (pool->layout == fs_trail_layout())
        return id * INT32_MAX + owner;
    return (pool->layout->is_by_owner ? owner * INT32_MAX : 0) + id;
}
