#include "world/state.h"

#include <assert.h>

#define FIELD(number, since, kind, member, ...) FS_DESCRIBE(kind, member, .id = number, __VA_ARGS__)
#define REFERENCE(number, since, type, member, ...)                                                \
    FS_DESCRIBE(ROW, member, .id = number, __VA_ARGS__)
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

static int32_t id_of(const void *row)
{
    return *(const int32_t *)row;
}

void fs_pool_reserve(fs_pool *pool, size_t extra_rows)
{
    pool->rows = fs_grow(pool->rows, &pool->capacity, pool->count + extra_rows, pool->layout->size);
}

void *fs_pool_row(const fs_pool *pool, size_t index)
{
    return (char *)pool->rows + index * pool->layout->size;
}

void *fs_pool_add(fs_pool *pool, int32_t id)
{
    assert(pool->count < pool->capacity);
    int32_t *row = memset(fs_pool_row(pool, pool->count++), 0, pool->layout->size);
    *row = id;
    return row;
}

void *fs_pool_find(const fs_pool *pool, int32_t id)
{
    size_t low = 0;
    size_t high = pool->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        void *row = fs_pool_row(pool, middle);
        if (id_of(row) == id)
            return row;
        if (id_of(row) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void fs_pool_remove(fs_pool *pool, void *row)
{
    char *next = (char *)row + pool->layout->size;
    memmove(row, next, (size_t)((char *)fs_pool_row(pool, pool->count) - next));
    pool->count--;
}

int32_t fs_pool_owner_of(const fs_pool *pool, const void *row)
{
    if (pool->layout == fs_entity_layout())
        return id_of(row);
    return fs_field_number(fs_layout_find(pool->layout, fs_text_of("owner")), row);
}
