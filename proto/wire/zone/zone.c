#include "wire/zone/zone.h"

#include <stdlib.h>

enum { CELLS_IN_VIEW = 9 };

fs_zone *fs_zone_create(const fs_world *world)
{
    if (world->def.map->view_radius_mm == 0)
        return NULL;
    fs_zone *zone = fs_alloc(sizeof *zone);
    zone->view_radius_mm = world->def.map->view_radius_mm;
    zone->cells = fs_cells_for(zone->view_radius_mm);
    fs_cells_file(&zone->cells, world, (fs_events){0});
    return zone;
}

void fs_zone_destroy(fs_zone *zone)
{
    if (!zone)
        return;
    fs_cells_free(&zone->cells);
    fs_items_free(&zone->items);
    fs_buffer_free(&zone->log);
    fs_buffer_free(&zone->scenes);
    fs_chains_free(&zone->scenes_by_cell);
    fs_buffer_free(&zone->locals);
    fs_buffer_free(&zone->entering);
    fs_buffer_free(&zone->scratch);
    free(zone);
}

/* Only once most of it is spent, so that a byte is seldom moved. */
static void trim_log(fs_zone *zone)
{
    fs_buffer *log = &zone->log;
    uint64_t end = fs_zone_log_end(zone);
    size_t needed = zone->needed_from < end ? (size_t)(end - zone->needed_from) : 0;
    zone->needed_from = UINT64_MAX;
    if (needed >= log->size / 2)
        return;
    memmove(log->data, log->data + log->size - needed, needed);
    log->size = needed;
    zone->log_start = end - needed;
}

void fs_zone_start_tick(fs_zone *zone, fs_stream *stream, const fs_world *world, fs_events events)
{
    fs_cells_file(&zone->cells, world, events);
    fs_items_start_tick(&zone->items, stream, world, events);
    trim_log(zone);
    fs_chains_reset(&zone->scenes_by_cell, zone->scenes_by_cell.count);
    zone->scenes.size = zone->locals.size = 0;
}

/* The centre itself comes first. */
static fs_cell cell_around(fs_cell centre, int index)
{
    static const fs_cell steps[CELLS_IN_VIEW] = {{0, 0}, {-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                                 {0, 1}, {1, -1},  {1, 0},  {1, 1}};
    return (fs_cell){centre.x + steps[index].x, centre.z + steps[index].z};
}

static fs_item_sink sink_for(fs_zone *zone, fs_array_kind kind, fs_event_set omitted,
                             fs_buffer *out)
{
    return (fs_item_sink){.writer = {.out = out,
                                     .items = &zone->scratch,
                                     .kind = kind,
                                     .number = zone->items.events.tick},
                          .omitted = omitted};
}

static fs_span finish_in_log(fs_zone *zone, fs_item_sink *sink, fs_array_kind last_kind,
                             uint64_t start)
{
    if (sink->count > 0)
        fs_array_finish(&sink->writer, last_kind);
    return fs_zone_logged_since(zone, start);
}

/* Also lists the indexes of their sights, in `entering`. */
static void write_entering_rows(fs_zone *zone, fs_scene *scene)
{
    const fs_cells *cells = &zone->cells;
    uint64_t start = fs_zone_log_end(zone);
    fs_item_sink sink = sink_for(zone, FS_ARRAY_SNAPSHOT, scene->omitted, &zone->log);
    zone->entering.size = 0;
    for (int i = 0; i < CELLS_IN_VIEW; i++) {
        fs_cell cell = cell_around(scene->to, i);
        const fs_chains *news = fs_cell_sees(scene->from, cell) ? &cells->arrived : &cells->present;
        FS_EACH_LINK (link, news, fs_cell_key(cell)) {
            const fs_sight *sight = &cells->sights.items[link->value];
            if (fs_cell_sees(scene->from, sight->was))
                continue;
            fs_items_add_rows(&zone->items, sight, &sink);
            fs_buffer_append(&zone->entering, &link->value, sizeof link->value);
        }
    }
    scene->rows = finish_in_log(zone, &sink, FS_ARRAY_SNAPSHOT, start);
}

static void add_events(fs_zone *zone, fs_scene *scene, fs_item_sink *sink)
{
    const fs_chains *events = &zone->cells.events;
    FS_EACH_LINK (link, events, FS_EVERYWHERE)
        fs_items_add_event(&zone->items, link->value, sink);
    scene->everywhere_count = sink->count;

    scene->first_local = zone->locals.size / sizeof(uint32_t);
    FS_EACH_LINK (link, events, fs_cell_key(scene->from)) {
        size_t count_before = sink->count;
        fs_items_add_event(&zone->items, link->value, sink);
        if (sink->count > count_before)
            fs_buffer_append(&zone->locals, &link->value, sizeof link->value);
    }
    scene->local_count = sink->count - scene->everywhere_count;

    for (int i = 1; i < CELLS_IN_VIEW; i++)
        FS_EACH_LINK (link, events, fs_cell_key(cell_around(scene->from, i)))
            fs_items_add_event(&zone->items, link->value, sink);
}

static void add_departures(fs_zone *zone, const fs_scene *scene, fs_item_sink *sink)
{
    const fs_cells *cells = &zone->cells;
    for (int i = 0; i < CELLS_IN_VIEW; i++) {
        fs_cell cell = cell_around(scene->from, i);
        FS_EACH_LINK (link, &cells->departed, fs_cell_key(cell))
            if (!fs_cell_sees(scene->to, cells->sights.items[link->value].now))
                fs_items_add_departure(&zone->items, &cells->sights.items[link->value], sink);
        if (fs_cell_sees(scene->to, cell))
            continue;
        FS_EACH_LINK (link, &cells->present, fs_cell_key(cell))
            if (fs_cell_is(cells->sights.items[link->value].was, cell))
                fs_items_add_departure(&zone->items, &cells->sights.items[link->value], sink);
    }
}

static void write_scene(fs_zone *zone, fs_scene *scene)
{
    write_entering_rows(zone, scene);
    uint64_t start = fs_zone_log_end(zone);
    fs_item_sink sink = sink_for(zone, FS_ARRAY_EVENTS, scene->omitted, &zone->log);
    add_events(zone, scene, &sink);
    add_departures(zone, scene, &sink);
    const uint32_t *entering = (const uint32_t *)zone->entering.data;
    for (size_t i = 0; i < zone->entering.size / sizeof *entering; i++)
        fs_items_add_arrival(&zone->items, &zone->cells.sights.items[entering[i]], &sink);
    scene->event_count = sink.count;
    scene->events = finish_in_log(zone, &sink, FS_ARRAY_EVENTS_LAST, start);
}

const fs_scene *fs_zone_scene(fs_zone *zone, fs_cell from, fs_cell to, fs_event_set omitted)
{
    FS_EACH_LINK (link, &zone->scenes_by_cell, fs_cell_key(from)) {
        const fs_scene *scene = (const fs_scene *)zone->scenes.data + link->value;
        if (fs_cell_is(scene->to, to) && scene->omitted == omitted)
            return scene;
    }
    fs_chains_add(&zone->scenes_by_cell, fs_cell_key(from), zone->scenes.size / sizeof(fs_scene));
    fs_scene *scene = (fs_scene *)fs_buffer_extend(&zone->scenes, sizeof *scene);
    *scene = (fs_scene){.from = from, .to = to, .omitted = omitted};
    write_scene(zone, scene);
    return scene;
}

size_t fs_zone_position_in(const fs_zone *zone, const fs_scene *scene, size_t event_index)
{
    const uint32_t *locals = (const uint32_t *)zone->locals.data;
    size_t low = 0;
    for (size_t high = scene->local_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (locals[scene->first_local + middle] < event_index)
            low = middle + 1;
        else
            high = middle;
    }
    return scene->everywhere_count + low;
}

void fs_zone_write_snapshot(fs_zone *zone, fs_cell centre, fs_viewer viewer, fs_buffer *out)
{
    fs_item_sink sink = sink_for(zone, FS_ARRAY_SNAPSHOT, viewer.omitted, out);
    fs_items_add_rows(&zone->items, &(fs_sight){.id = 0}, &sink);
    for (int i = 0; i < CELLS_IN_VIEW; i++) {
        FS_EACH_LINK (link, &zone->cells.present, fs_cell_key(cell_around(centre, i))) {
            const fs_sight *sight = &zone->cells.sights.items[link->value];
            if (!sight->is_effect && sight->id == viewer.entity)
                fs_items_add_own_rows(&zone->items, sight->id, &sink);
            else
                fs_items_add_rows(&zone->items, sight, &sink);
        }
    }
    fs_array_finish(&sink.writer, FS_ARRAY_SNAPSHOT_LAST);
}
