#include "wire/zone/cells.h"

#include <stdlib.h>

/* A viewer and a sight may each have strayed by the slack, and a whole cell still lies between
 * those that are out of view. The farthest in view are two sides and two slacks apart: 2.4 radii.
 */
fs_cells fs_cells_for(int32_t view_radius_mm)
{
    int32_t slack_mm = view_radius_mm / 16;
    return (fs_cells){.side_mm = view_radius_mm + 2 * slack_mm, .slack_mm = slack_mm};
}

void fs_cells_free(fs_cells *cells)
{
    free(cells->sights.items);
    free(cells->spare.items);
    fs_chains_free(&cells->present);
    fs_chains_free(&cells->arrived);
    fs_chains_free(&cells->departed);
    fs_chains_free(&cells->events);
    fs_chains_free(&cells->entity_events);
}

/* The origin is in the middle of a cell, since a small map is often built around it. */
static int32_t line_at(const fs_cells *cells, int32_t mm)
{
    int32_t shifted_mm = mm + cells->side_mm / 2;
    return shifted_mm / cells->side_mm - (shifted_mm % cells->side_mm < 0);
}

fs_cell fs_cells_at(const fs_cells *cells, fs_point point)
{
    return (fs_cell){line_at(cells, point.x), line_at(cells, point.z)};
}

static inline bool stays_on(const fs_cells *cells, int32_t line, int32_t mm)
{
    int32_t into_mm = mm + cells->side_mm / 2 - line * cells->side_mm;
    return into_mm >= -cells->slack_mm && into_mm < cells->side_mm + cells->slack_mm;
}

static bool comes_before(const fs_sight *sight, bool is_effect, int32_t id)
{
    return sight->is_effect == is_effect ? sight->id < id : is_effect;
}

/* Where it is, or would go. */
static size_t place_of(const fs_sights *sights, bool is_effect, int32_t id)
{
    size_t low = 0;
    for (size_t high = sights->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (comes_before(&sights->items[middle], is_effect, id))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const fs_sight *sight_if_at(const fs_sights *sights, size_t place, bool is_effect,
                                   int32_t id)
{
    return place < sights->count && sights->items[place].id == id &&
                   sights->items[place].is_effect == is_effect
               ? &sights->items[place]
               : NULL;
}

static const fs_sight *find(const fs_sights *sights, bool is_effect, int32_t id)
{
    return sight_if_at(sights, place_of(sights, is_effect, id), is_effect, id);
}

const fs_sight *fs_cells_entity(const fs_cells *cells, int32_t id, size_t *hint)
{
    if (!sight_if_at(&cells->sights, *hint, false, id))
        *hint = place_of(&cells->sights, false, id);
    return sight_if_at(&cells->sights, *hint, false, id);
}

static void add_newcomer(fs_cells *cells, bool is_effect, int32_t id, fs_point point)
{
    fs_sights *sights = &cells->sights;
    size_t place = place_of(sights, is_effect, id);
    sights->items = fs_grow(sights->items, &sights->capacity, sights->count + 1, sizeof(fs_sight));
    fs_sight *sight = &sights->items[place];
    memmove(sight + 1, sight, (sights->count++ - place) * sizeof *sight);
    *sight = (fs_sight){.id = id, .is_effect = is_effect, .now = fs_cells_at(cells, point)};
}

/* From their events, because some are gone again by the end of the tick. */
static void add_newcomers(fs_cells *cells, fs_events events)
{
    for (size_t i = 0; i < events.count; i++) {
        const fs_event *event = &events.items[i];
        if (event->type == FS_EVENT_SPAWNED)
            add_newcomer(cells, false, event->entity,
                         (fs_point){event->as.spawned.x, event->as.spawned.z});
        else if (event->type == FS_EVENT_GFX && fs_is_placed_stage(event->as.gfx.stage))
            add_newcomer(cells, true, event->as.gfx.instance,
                         (fs_point){event->as.gfx.x, event->as.gfx.z});
    }
}

/* NULL for what an attack does after its owner has left the world. */
static const fs_sight *sight_of(const fs_cells *cells, const fs_event *event)
{
    const fs_sight *effect =
        event->type == FS_EVENT_GFX ? find(&cells->sights, true, event->as.gfx.instance) : NULL;
    return effect ? effect : find(&cells->sights, false, event->entity);
}

static void file_events(fs_cells *cells, fs_events events)
{
    fs_chains_reset(&cells->events, events.count);
    fs_chains_reset(&cells->entity_events, events.count);
    for (size_t i = events.count; i-- > 0;) {
        const fs_event *event = &events.items[i];
        const fs_layout *layout = fs_event_layout(event->type);
        if (!layout->is_presentation)
            fs_chains_add(&cells->entity_events, (uint64_t)event->entity, i);
        if (layout->audience != FS_FOR_ALL)
            continue;
        const fs_sight *sight = sight_of(cells, event);
        if (sight || event->entity == 0)
            fs_chains_add(&cells->events, sight ? fs_cell_key(sight->now) : FS_EVERYWHERE, i);
    }
}

static void cross(fs_cells *cells, size_t index, fs_point point)
{
    fs_sight *sight = &cells->spare.items[index];
    if (!stays_on(cells, sight->was.x, point.x))
        sight->now.x = line_at(cells, point.x);
    if (!stays_on(cells, sight->was.z, point.z))
        sight->now.z = line_at(cells, point.z);
    fs_chains_add(&cells->arrived, fs_cell_key(sight->now), index);
    fs_chains_add(&cells->departed, fs_cell_key(sight->was), index);
}

/* Call it in the order of sights. `next` is the old one that it probably is, and moves on. */
static inline void carry_over(fs_cells *cells, size_t *next, bool is_effect, int32_t id,
                              fs_point point)
{
    const fs_sight *known = sight_if_at(&cells->sights, *next, is_effect, id);
    if (!known) {
        *next = place_of(&cells->sights, is_effect, id);
        known = sight_if_at(&cells->sights, *next, is_effect, id);
    }
    *next += known != NULL;
    fs_cell was = known ? known->now : fs_cells_at(cells, point);
    size_t index = cells->spare.count++;
    fs_sight *sight = &cells->spare.items[index];
    *sight = (fs_sight){id, is_effect, was, was};
    if (!stays_on(cells, was.x, point.x) || !stays_on(cells, was.z, point.z))
        cross(cells, index, point);
    fs_chains_add(&cells->present, fs_cell_key(sight->now), index);
}

static fs_point place_of_effect(const fs_world *world, const fs_lasting_gfx *gfx)
{
    const fs_flight *flight =
        gfx->flight ? fs_pool_find(&world->pools[FS_FLIGHTS], gfx->flight) : NULL;
    return flight ? (fs_point){flight->x, flight->z} : (fs_point){gfx->x, gfx->z};
}

static void file_sights(fs_cells *cells, const fs_world *world)
{
    size_t most = world->pools[FS_ENTITIES].count + world->pools[FS_GFX].count;
    fs_sights *spare = &cells->spare;
    spare->items = fs_grow(spare->items, &spare->capacity, most, sizeof(fs_sight));
    spare->count = 0;
    fs_chains_reset(&cells->present, most);
    fs_chains_reset(&cells->arrived, cells->arrived.count);
    fs_chains_reset(&cells->departed, cells->departed.count);

    size_t next = 0;
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES])
        carry_over(cells, &next, false, entity->id, (fs_point){entity->x, entity->z});
    FS_EACH (const fs_lasting_gfx, gfx, &world->pools[FS_GFX])
        if (fs_is_placed_stage(gfx->stage))
            carry_over(cells, &next, true, gfx->id, place_of_effect(world, gfx));

    fs_sights old = cells->sights;
    cells->sights = *spare;
    *spare = old;
}

void fs_cells_file(fs_cells *cells, const fs_world *world, fs_events events)
{
    add_newcomers(cells, events);
    file_events(cells, events);
    file_sights(cells, world);
}
