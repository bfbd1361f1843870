/* One deterministic world: next state, events = step(state, rules, commands). */
#ifndef FS_WORLD_WORLD_H
#define FS_WORLD_WORLD_H

#include "schema/command.h"
#include "schema/event.h"
#include "world/state.h"

/* Raised by any change of behaviour, and by any new command, rule field or hashed state field.
 * A world runs under the version that its match was recorded with. */
enum { FS_RULES_VERSION = 1 };

typedef struct fs_world_def {
    const fs_rules *rules; /* They must outlive the world. */
    const fs_map *map;     /* One of theirs. */
    uint64_t seed;
    int32_t rules_version;
    int32_t tick_hz;
    /* Limits, not reservations. A command that would pass one is rejected as `full`. */
    int32_t entities_max;
    int32_t attacks_max;
    int32_t unlocks_max;
} fs_world_def;

/* Damage that has found its victim, and lands once all strikes have picked theirs. */
typedef struct fs_blow {
    int32_t victim;
    int32_t by;
    int32_t attack;
    int32_t damage;
    int32_t modifiers;
} fs_blow;

/* Outside sim/, read it but never write it. */
typedef struct fs_world {
    fs_world_def def;
    fs_counters counters; /* Between steps, `tick` is the next one to run. */
    fs_pool pools[FS_POOL_COUNT];

    /* The rest lasts for one step. */
    fs_event *events;
    size_t event_count;
    size_t event_capacity;
    fs_blow *blows;
    size_t blow_count;
    size_t blow_capacity;
    struct fs_candidate *candidates;
    size_t candidate_capacity;
} fs_world;

/* With the rules' default map. */
fs_world_def fs_world_def_default(const fs_rules *rules);
fs_world *fs_world_create(const fs_world_def *def);
void fs_world_destroy(fs_world *world);

/* Grows storage for the worst that these commands can do, so that the step need not. */
void fs_world_reserve(fs_world *world, const fs_command *commands, size_t command_count);

/* Runs one tick, after fs_world_reserve with the same commands, whose arguments must be in range.
 * The events last until the next reserve, and may point at the commands' text. */
fs_events fs_world_step(fs_world *world, const fs_command *commands, size_t command_count);

/* Rounds up, so that a short time never becomes none. */
static inline int32_t fs_world_ticks_of(const fs_world *world, int32_t ms)
{
    return (int32_t)(((int64_t)ms * world->def.tick_hz + 999) / 1000);
}

static inline fs_entity *fs_world_entity(const fs_world *world, int32_t id)
{
    return fs_pool_find(&world->pools[FS_ENTITIES], id);
}

#endif
