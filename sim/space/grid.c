/* The cells wrap around, so their number follows the entities and not the size of the map. */
#include "space/grid.h"

#include <assert.h>

#include "space/movement.h"
#include "space/trails.h"

/* A cell is about 8 m wide, as far as an NPC usually sees. */
enum { CELL_BITS = 13, NONE = UINT16_MAX, SCANNED_ENTITIES_MAX = 32, UNKNOWN = -1 };
_Static_assert((int)FS_ENTITIES_MAX <= (int)NONE, "an entity's index must fit a link");

/* One for each entity, at the same index. */
typedef struct fs_grid_node {
    fs_point place;
    uint16_t next;
    uint16_t previous;
} fs_grid_node;

static uint32_t line_of(int64_t coordinate)
{
    return (uint32_t)((uint64_t)coordinate >> CELL_BITS);
}

static uint16_t *cell_at(const fs_grid *grid, uint32_t column, uint32_t row)
{
    return &grid->cells[(row & (grid->side - 1)) * grid->side + (column & (grid->side - 1))];
}

static uint16_t *cell_of(const fs_grid *grid, fs_point place)
{
    return cell_at(grid, line_of(place.x), line_of(place.z));
}

static bool is_wanted(const fs_grid *grid, size_t entity_count)
{
    return grid->use == FS_GRID_ALWAYS ||
           (grid->use == FS_GRID_WHEN_CROWDED && entity_count > SCANNED_ENTITIES_MAX);
}

void fs_grid_reserve(fs_world *world)
{
    fs_grid *grid = &world->grid;
    size_t capacity = world->pools[FS_ENTITIES].capacity;
    if (capacity <= grid->capacity || !is_wanted(grid, capacity))
        return;
    grid->capacity = capacity;
    for (grid->side = 1; (size_t)grid->side * grid->side < capacity;)
        grid->side *= 2;
    grid->nodes = fs_resize(grid->nodes, capacity, sizeof *grid->nodes);
    grid->cells = fs_resize(grid->cells, (size_t)grid->side * grid->side, sizeof *grid->cells);
}

size_t fs_grid_bytes(const fs_grid *grid)
{
    return grid->capacity * sizeof *grid->nodes +
           (size_t)grid->side * grid->side * sizeof *grid->cells;
}

static inline void link_in(fs_grid *grid, uint16_t index, fs_point place)
{
    uint16_t *first = cell_of(grid, place);
    grid->nodes[index] = (fs_grid_node){place, .next = *first, .previous = NONE};
    if (*first != NONE)
        grid->nodes[*first].previous = index;
    *first = index;
}

void fs_grid_fill(fs_world *world)
{
    fs_grid *grid = &world->grid;
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    grid->is_filled = entities->count > 0 && is_wanted(grid, entities->count);
    if (!grid->is_filled)
        return;
    assert(entities->count <= grid->capacity && entities->count <= NONE);
    grid->drift_mm = UNKNOWN;
    memset(grid->cells, 0xff, (size_t)grid->side * grid->side * sizeof *grid->cells);
    const fs_entity *rows = entities->rows;
    for (size_t i = 0; i < entities->count; i++)
        link_in(grid, (uint16_t)i, fs_position_of(&rows[i]));
}

void fs_grid_refile(fs_world *world, const fs_entity *entity)
{
    fs_grid *grid = &world->grid;
    uint16_t index = (uint16_t)(entity - (const fs_entity *)world->pools[FS_ENTITIES].rows);
    fs_grid_node *node = &grid->nodes[index];
    fs_point place = fs_position_of(entity);
    if (line_of(place.x) == line_of(node->place.x) && line_of(place.z) == line_of(node->place.z)) {
        node->place = place;
        return;
    }
    if (node->next != NONE)
        grid->nodes[node->next].previous = node->previous;
    if (node->previous != NONE)
        grid->nodes[node->previous].next = node->next;
    else
        *cell_of(grid, node->place) = node->next;
    link_in(grid, index, place);
}

static uint32_t lines_across(const fs_grid *grid, int64_t centre, int64_t reach_mm)
{
    uint32_t count = line_of(centre + reach_mm) - line_of(centre - reach_mm) + 1;
    return count < grid->side ? count : grid->side;
}

static bool is_near(int64_t a, int64_t b, int64_t reach_mm)
{
    return (uint64_t)(a - b + reach_mm) <= (uint64_t)(2 * reach_mm);
}

size_t fs_grid_gather(fs_world *world, fs_point centre, int64_t reach_mm, bool looks_back)
{
    fs_grid *grid = &world->grid;
    const fs_entity *entities = world->pools[FS_ENTITIES].rows;
    fs_candidate *found = world->candidates;
    size_t count = 0;
    if (!grid->is_filled) {
        for (; count < world->pools[FS_ENTITIES].count; count++)
            found[count].entity = &entities[count];
        return count;
    }
    /* Strikes come after the moves, so this is worked out once in a tick. */
    if (looks_back && grid->drift_mm == UNKNOWN)
        grid->drift_mm = fs_trails_drift_mm(world);
    reach_mm += looks_back ? grid->drift_mm : 0;
    uint32_t rows = lines_across(grid, centre.z, reach_mm);
    uint32_t columns = lines_across(grid, centre.x, reach_mm);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            uint16_t i = *cell_at(grid, line_of(centre.x - reach_mm) + column,
                                  line_of(centre.z - reach_mm) + row);
            for (; i != NONE; i = grid->nodes[i].next) {
                fs_point place = grid->nodes[i].place;
                found[count].entity = &entities[i];
                count +=
                    is_near(place.x, centre.x, reach_mm) && is_near(place.z, centre.z, reach_mm);
            }
        }
    }
    return count;
}
