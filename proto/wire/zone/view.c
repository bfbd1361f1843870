#include "wire/zone/view.h"

#include <stdlib.h>

/* Each move costs about as much as a snapshot. */
enum { WISHES_PER_S = 4 };

typedef struct unsent_tick {
    int32_t tick;
    uint32_t event_count;
    fs_span rows; /* No other frame of the tick is earlier in the log. */
    fs_span private_part;
    fs_span events;
} unsent_tick;

void fs_view_destroy(fs_view *view)
{
    if (view)
        fs_buffer_free(&view->unsent);
    free(view);
}

static fs_point first_spawn_point(const fs_map *map)
{
    if (map->spawn_points.count > 0)
        return (fs_point){map->spawn_points.items[0].x, map->spawn_points.items[0].z};
    return fs_box_middle(&map->bounds);
}

static void follow(fs_view *view, const fs_zone *zone)
{
    const fs_sight *sight =
        view->followed ? fs_cells_entity(&zone->cells, view->followed, &view->hint) : NULL;
    if (sight)
        view->cell = sight->now;
}

fs_view *fs_view_create(const fs_zone *zone, fs_viewer viewer)
{
    fs_view *view = fs_alloc(sizeof *view);
    *view =
        (fs_view){.cell = fs_cells_at(&zone->cells, first_spawn_point(zone->items.world->def.map)),
                  .followed = viewer.entity};
    follow(view, zone);
    return view;
}

void fs_view_wish(fs_view *view, int32_t entity, fs_point point)
{
    view->has_wish = true;
    view->wished_entity = entity;
    view->wished_point = point;
}

static void grant_wish(fs_view *view, const fs_zone *zone)
{
    view->has_wish = false;
    view->next_wish_tick = zone->items.events.tick + zone->items.world->def.tick_hz / WISHES_PER_S;
    view->followed = view->wished_entity;
    if (view->followed == 0)
        view->cell = fs_cells_at(&zone->cells, view->wished_point);
}

static fs_span log_private_part(fs_zone *zone, const fs_scene *scene, const fs_link *own_event)
{
    uint64_t start = fs_zone_log_end(zone);
    fs_array_writer writer = {.out = &zone->log,
                              .items = &zone->scratch,
                              .kind = FS_ARRAY_PRIVATE,
                              .number = zone->items.events.tick};
    for (const fs_link *link = own_event; link;
         link = fs_chains_follow(&zone->cells.entity_events, link->next, link->key)) {
        const fs_event *event = &zone->items.events.items[link->value];
        if (fs_event_layout(event->type)->audience != FS_FOR_OWNER ||
            fs_stream_owner_of(event) == 0)
            continue;
        fs_stream_encode_private(zone->items.stream, event,
                                 fs_zone_position_in(zone, scene, link->value), writer.items);
        fs_array_end_item(&writer);
    }
    if (writer.count > 0)
        fs_array_finish(&writer, FS_ARRAY_PRIVATE);
    return fs_zone_logged_since(zone, start);
}

bool fs_view_take_tick(fs_view *view, fs_zone *zone, fs_viewer viewer)
{
    int32_t tick = zone->items.events.tick;
    fs_cell from = view->cell;
    if (view->has_wish && tick >= view->next_wish_tick)
        grant_wish(view, zone);
    follow(view, zone);

    const fs_scene *scene = fs_zone_scene(zone, from, view->cell, viewer.omitted);
    unsent_tick taken = {tick, (uint32_t)scene->event_count, scene->rows, .events = scene->events};
    const fs_link *own_event =
        viewer.entity ? fs_chains_find(&zone->cells.entity_events, (uint64_t)viewer.entity) : NULL;
    if (own_event)
        taken.private_part = log_private_part(zone, scene, own_event);
    if (taken.rows.size + taken.private_part.size + taken.events.size > 0)
        *(unsent_tick *)fs_buffer_extend(&view->unsent, sizeof taken) = taken;

    const unsent_tick *oldest = (const unsent_tick *)view->unsent.data;
    if (view->unsent.size > 0 && oldest->rows.offset < zone->needed_from)
        zone->needed_from = oldest->rows.offset;
    return own_event != NULL;
}

static void append_span(const fs_zone *zone, fs_span span, fs_buffer *out)
{
    if (span.size > 0)
        fs_buffer_append(out, zone->log.data + (span.offset - zone->log_start), span.size);
}

/* `ending` is given for the stream's last tick. */
static void write_tick(fs_zone *zone, const unsent_tick *taken, const fs_tick_run *ending,
                       fs_buffer *out)
{
    size_t start = out->size;
    if (ending)
        fs_buffer_append(out, ending->new_rules.data, ending->new_rules.size);
    append_span(zone, taken->rows, out);
    append_span(zone, taken->private_part, out);
    if (ending) {
        fs_array_writer writer = {
            .out = out, .items = &zone->scratch, .kind = FS_ARRAY_PRIVATE, .number = taken->tick};
        fs_tick_frames_end_private(zone->items.stream, ending, taken->event_count, &writer);
    }
    if (taken->events.size > 0)
        append_span(zone, taken->events, out);
    else if (out->size > start || (ending && ending->is_sent_even_if_empty))
        fs_array_write_frame(out, FS_ARRAY_EVENTS_LAST, taken->tick, 0, (fs_bytes){0});
}

void fs_view_write(fs_view *view, fs_zone *zone, const fs_tick_run *run, fs_buffer *out)
{
    const unsent_tick *ticks = (const unsent_tick *)view->unsent.data;
    unsent_tick last = {.tick = zone->items.stream->tick};
    for (size_t i = 0; i < view->unsent.size / sizeof *ticks; i++) {
        if (ticks[i].tick == last.tick)
            last = ticks[i];
        else
            write_tick(zone, &ticks[i], NULL, out);
    }
    write_tick(zone, &last, run, out);
    view->unsent.size = 0;
}
