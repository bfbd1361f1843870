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

int32_t fs_pool_owner_of(const fs_pool *pool, const void *row)
{
    return ((const int32_t *)row)[pool->layout == fs_entity_layout() ? 0 : 1];
}

int64_t fs_pool_rank_of(const fs_pool *pool, const void *row)
{
    int64_t id = *(const int32_t *)row;
    int64_t owner = fs_pool_owner_of(pool, row);
    if (pool->layout == fs_trail_layout())
        return id * INT32_MAX + owner;
    return (pool->layout->is_by_owner ? owner * INT32_MAX : 0) + id;
}
