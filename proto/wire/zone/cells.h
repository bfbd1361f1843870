/* Files a zone's entities, effects and events under square cells, tick by tick. */
#ifndef FS_ZONE_CELLS_H
#define FS_ZONE_CELLS_H

#include "wire/zone/chains.h"
#include "world/world.h"

typedef struct fs_cell {
    int32_t x;
    int32_t z;
} fs_cell;

/* Something with a place of its own: an entity, or a flight's, hit's or ground's GFX. */
typedef struct fs_sight {
    int32_t id;
    bool is_effect;
    fs_cell was; /* When the tick began, or it did. */
    fs_cell now;
} fs_sight;

typedef struct fs_sights {
    fs_sight *items; /* Entities and then effects, each in the order of ids. */
    size_t count;
    size_t capacity;
} fs_sights;

typedef struct fs_cells {
    int32_t side_mm;
    int32_t slack_mm; /* How far a sight may stray from its cell, so that it does not flicker. */
    fs_sights sights;
    fs_sights spare;

    /* By cell, indexes of sights: all, and those that came or went in this tick. */
    fs_chains present;
    fs_chains arrived;
    fs_chains departed;
    /* Indexes of this tick's events, in order: the shared ones by the cell that their sight `was`
     * in, and by entity all that are not presentation. */
    fs_chains events;
    fs_chains entity_events;
} fs_cells;

/* The key of the shared events that belong to no cell. */
#define FS_EVERYWHERE fs_cell_key((fs_cell){INT32_MIN, INT32_MIN})

static inline uint64_t fs_cell_key(fs_cell cell)
{
    return (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.z;
}

static inline bool fs_cell_is(fs_cell a, fs_cell b)
{
    return a.x == b.x && a.z == b.z;
}

/* A view takes in its own cell and the eight around it. */
static inline bool fs_cell_sees(fs_cell centre, fs_cell cell)
{
    return (uint32_t)(cell.x - centre.x + 1) <= 2 && (uint32_t)(cell.z - centre.z + 1) <= 2;
}

static inline bool fs_is_placed_stage(int32_t gfx_stage)
{
    return gfx_stage == FS_GFX_FLY || gfx_stage == FS_GFX_HIT || gfx_stage == FS_GFX_GROUND;
}

fs_cells fs_cells_for(int32_t view_radius_mm);
void fs_cells_free(fs_cells *cells);

/* Call it after every step. */
void fs_cells_file(fs_cells *cells, const fs_world *world, fs_events events);

fs_cell fs_cells_at(const fs_cells *cells, fs_point point);
/* NULL if it is not in the world. `hint` remembers where it was found. */
const fs_sight *fs_cells_entity(const fs_cells *cells, int32_t id, size_t *hint);

#endif
