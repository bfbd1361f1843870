/* One deterministic world: next state, events = step(state, rules, commands). */
#ifndef FS_WORLD_WORLD_H
#define FS_WORLD_WORLD_H

#include "base/units.h"
#include "rules/versions.h"
#include "schema/command.h"
#include "schema/event.h"
#include "space/box_index.h"
#include "world/state.h"

struct fs_world;
struct fs_decision;

/* Called in the middle of a step, with the world as it is then: see decisions.h. */
typedef struct fs_observer {
    void (*see)(void *context, const struct fs_world *world, const struct fs_decision *decision);
    void *context;
} fs_observer;

typedef struct fs_world_def {
    const fs_rules *rules; /* They must outlive the world. */
    const fs_map *map;     /* One of theirs. */
    /* Finds other rules by their hash, for a `reload` and for the rows that one leaves behind. It
     * may be NULL. A reload changes `rules` and `map` in the world's copy of this def. */
    const fs_rules *(*find_rules)(const void *shelf, fs_text hash);
    const void *shelf;
    uint64_t seed;
    int32_t rules_version;
    int32_t tick_hz;
    /* Limits, not reservations. A command that would pass one is rejected as `full`. */
    int32_t entities_max;
    int32_t attacks_max;
    int32_t rows_max;        /* Of each other pool. */
    bool skips_presentation; /* Gameplay and the checksum are the same without it. */
    fs_observer observer;    /* Optional. It changes nothing. */
} fs_world_def;

/* Which of a blow's effects apply, by their `to`. */
enum {
    FS_ON_TARGET = 1 << FS_TO_TARGET,
    FS_ON_SELF = 1 << FS_TO_SELF,
    FS_ON_BOTH = FS_ON_TARGET | FS_ON_SELF
};

/* Damage and effects that have found their target. All land once every strike has picked its own.
 */
typedef struct fs_blow {
    int32_t victim; /* 0 for none. */
    int32_t by;     /* 0 for a director. */
    int32_t attack;
    int32_t damage;
    int32_t modifiers;
    bool has_no_hit; /* It is only its effects. */
    bool spares_windup;
    int32_t heal; /* A director's. */

    const fs_effect *effects;
    size_t effect_count;
    const fs_rules *rules; /* Those that the effects are from. */
    int recipients;
    bool is_spread; /* Its one effect has been through its area, and is for the victim. */
    int32_t team;   /* Whose side it is on. */
    fs_side side;   /* Whom its areas take, unless they say. */
    int32_t level;
    int32_t stacks;
    int32_t cause_damage; /* Of the hit behind it. */
    fs_point origin;      /* What it knocks back from. */
    fs_point place;       /* Where it lands, if on nobody. */
    int32_t facing;

    int32_t depth;          /* How many triggers led to it. */
    size_t root;            /* The blow that began the chain, */
    int32_t triggers_fired; /* which counts them all. */
} fs_blow;

/* A moment of a flight, for presentation to draw. */
typedef struct fs_flight_note {
    enum { FS_FLIGHT_RELEASED, FS_FLIGHT_ARRIVED, FS_FLIGHT_STOPPED } moment;
    fs_flight flight;
    const fs_skill *skill;
    int32_t target;
} fs_flight_note;

typedef struct fs_candidate {
    int64_t distance_squared;
    const fs_entity *entity;
} fs_candidate;

/* See space/grid.h. */
typedef struct fs_grid {
    /* It changes no result. Tests set it, to compare the grid with scans. */
    enum { FS_GRID_WHEN_CROWDED, FS_GRID_ALWAYS, FS_GRID_NEVER } use;
    bool is_filled;
    uint32_t side;   /* In cells; a power of two. */
    uint16_t *cells; /* The first node of each. */
    struct fs_grid_node *nodes;
    size_t capacity;
    int64_t drift_mm;
} fs_grid;

/* See undo.h. */
typedef struct fs_undo {
    fs_counters counters;
    size_t row_counts[FS_POOL_COUNT];
    char *copies; /* Of each pool but entities: its rows, or if it is slotted, its slots. */
    size_t copies_capacity;
    struct fs_busy_fields *busy; /* Of every entity. */
    fs_entity *edited;
    size_t edited_count;
    size_t entity_capacity;
    int32_t last_entity_id; /* Any with a higher one is new. */
} fs_undo;

/* Outside sim/, read it but never write it. */
typedef struct fs_world {
    fs_world_def def;
    fs_counters counters; /* Between steps, `tick` is the next one to run. */
    fs_pool pools[FS_POOL_COUNT];

    /* By the low bits of its id, the index at which an entity was last seen. It is only a hint. */
    uint16_t *entity_hints;
    uint32_t hint_mask;
    fs_box_index walls;
    fs_box_index grates;

    /* The rest lasts for one step. */
    fs_grid grid;
    bool has_spent; /* Some entity `is_spent`. */
    bool has_gone;  /* Some entity `is_gone`. */
    fs_event *events;
    size_t event_count;
    size_t event_capacity;
    fs_blow *blows;
    size_t blow_count;
    size_t blow_capacity;
    fs_flight_note *notes;
    size_t note_count;
    size_t note_capacity;
    char *text; /* For events whose text is in no rule or command. */
    size_t text_size;
    size_t text_capacity;
    fs_candidate *candidates;
    size_t candidate_capacity;

    /* No useful bound can be put on what a tick's effects will do. So a step that runs out of room
     * notes what it lacked, is undone, and is run again with more. */
    uint32_t shortages;
    fs_undo undo;
    fs_event overflow;
} fs_world;

/* FS_EACH, for the passes of every tick. */
#define FS_EACH_ENTITY(type, row, world)                                                           \
    for (type *row = (world)->pools[FS_ENTITIES].rows,                                             \
              *row##_end = row + (world)->pools[FS_ENTITIES].count;                                \
         row != row##_end; row++)

/* With the rules' default map. */
fs_world_def fs_world_def_default(const fs_rules *rules);
fs_world *fs_world_create(const fs_world_def *def);
void fs_world_destroy(fs_world *world);

/* Runs one tick. The commands' arguments must be in range. The events last until the next step, and
 * may point at the commands' text. It is the two calls below, repeated until the second succeeds.
 */
fs_events fs_world_step(fs_world *world, const fs_command *commands, size_t command_count);

/* Grows storage for an ordinary tick with these commands, and for what the last try lacked. */
void fs_world_reserve(fs_world *world, const fs_command *commands, size_t command_count);
/* The step itself, which allocates nothing. If it lacks room it is false, and changes nothing. */
bool fs_world_try_step(fs_world *world, const fs_command *commands, size_t command_count,
                       fs_events *events);

/* NULL if the world cannot find them. */
const fs_rules *fs_world_rules_named(const fs_world *world, fs_text hash);

/* The most rows that the pool may hold. */
size_t fs_world_pool_limit(const fs_world *world, fs_pool_kind kind);

static inline int32_t fs_world_ticks_of(const fs_world *world, int32_t ms)
{
    return (int32_t)fs_ticks_of_ms(ms, world->def.tick_hz);
}

/* NULL if there is none. A step changes it through fs_undo_edit. */
static inline const fs_entity *fs_world_entity(const fs_world *world, int32_t id)
{
    const fs_pool *pool = &world->pools[FS_ENTITIES];
    size_t hint = world->entity_hints[(uint32_t)id & world->hint_mask];
    const fs_entity *entity = hint < pool->count ? (const fs_entity *)pool->rows + hint : NULL;
    if (!entity || entity->id != id)
        entity = id ? fs_pool_find(pool, id) : NULL;
    return entity && !entity->is_gone ? entity : NULL;
}

/* The map's first wall that the straight line from one point to the other touches, or NULL. */
static inline const fs_box *fs_world_wall_between(const fs_world *world, fs_point from, fs_point to)
{
    return fs_indexed_wall_between(&world->walls, world->def.map, from, to);
}

#endif
