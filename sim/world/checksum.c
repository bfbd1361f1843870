#include "world/checksum.h"

#include "base/hash.h"
#include "world/undo.h"

#define UNHASHED INT32_MAX

/* A row is the sum of each value times an odd constant made from its field's id. So any one
 * changed field changes the sum, fields can be listed in any order, and the products are
 * independent, which keeps a hash of every tick cheap. */
static inline uint64_t term(uint64_t field_id, uint64_t value)
{
    return (fs_mix(field_id * FS_GOLDEN_RATIO) | 1) * value;
}

#define VALUE_INT(value) (uint32_t)(value)
#define VALUE_BOOL VALUE_INT
#define VALUE_ENUM VALUE_INT
#define VALUE_BITS(value) (value)
#define VALUE_LABEL(value) (value).hash
#define VALUE_PHRASE VALUE_LABEL

#define HASH_SINCE(id, since, value)                                                               \
    if (version >= (since))                                                                        \
        sum += term(id, value);
#define FIELD(id, since, kind, member, ...) HASH_SINCE(id, since, VALUE_##kind(state->member))
#define REFERENCE(id, since, type, member, ...)                                                    \
    HASH_SINCE(id, since, state->member ? state->member->row.name_hash : 0)
#define SCRATCH(type, member)
#define SINGLE(type, ...)                                                                          \
    static uint64_t sum_of_##type(const fs_##type *state, int32_t version)                         \
    {                                                                                              \
        uint64_t sum = 0;                                                                          \
        __VA_ARGS__                                                                                \
        return sum;                                                                                \
    }
#define POOL(constant, type, properties, ...) SINGLE(type, __VA_ARGS__)
#include "world/state.def"

/* A row with no hashed field adds nothing, so neither presentation nor a pool from a later
 * version reaches the checksum. */
static inline uint64_t hash_of_row(uint64_t pool, uint64_t sum)
{
    return sum ? fs_mix(sum + pool * FS_GOLDEN_RATIO) : 0;
}

/* Of the counters, and of every pool that is not in `skipped`, a set of bits. */
static inline uint64_t hash_in_full(const fs_world *world, uint32_t skipped)
{
    int32_t version = world->def.rules_version;
    uint64_t hash = fs_mix(sum_of_counters(&world->counters, version));
#define SINGLE(...)
#define POOL(constant, type, ...)                                                                  \
    if (!(skipped & 1U << FS_##constant))                                                          \
        FS_EACH (const fs_##type, row, &world->pools[FS_##constant])                               \
            hash += hash_of_row(FS_##constant, sum_of_##type(row, version));
#include "world/state.def"
    return hash;
}

uint64_t fs_checksum_of_state(const fs_world *world)
{
    return hash_in_full(world, 0);
}

/* Each busy field has been hashed since the first version. */
static inline uint64_t sum_of_busy_fields(const fs_entity *entity)
{
#define ADD(member, id) +term(id, VALUE_INT(entity->member))
    return 0 FS_BUSY_FIELDS(ADD);
}

/* The same as fs_checksum_of_state, without reading again what cannot have changed. */
static uint64_t hash_after_step(fs_world *world)
{
    int32_t version = world->def.rules_version;
    uint64_t hash = hash_in_full(world, 1U << FS_ENTITIES | 1U << FS_TRAILS);
    FS_EACH_ENTITY (fs_entity, entity, world) {
        uint64_t busy_sum = sum_of_busy_fields(entity);
        if (!entity->has_calm_sum) {
            entity->calm_sum = sum_of_entity(entity, version) - busy_sum;
            entity->has_calm_sum = true;
        }
        hash += hash_of_row(FS_ENTITIES, entity->calm_sum + busy_sum);
    }
    FS_EACH (fs_trail, trail, &world->pools[FS_TRAILS]) {
        if (trail->hash == 0)
            trail->hash = hash_of_row(FS_TRAILS, sum_of_trail(trail, version));
        hash += trail->hash;
    }
    return hash;
}

void fs_checksum_extend(fs_world *world)
{
    world->counters.checksum = fs_mix(world->counters.checksum ^ hash_after_step(world));
}
