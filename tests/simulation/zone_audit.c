#include "zone_audit.h"

#include <stdlib.h>

#include "audience.h"
#include "census.h"
#include "run.h"

/* What one list holds of one tick. */
typedef struct span {
    heard_item *first;
    heard_item *end;
} span;

typedef struct audited_tick {
    receipt *viewer;
    const fs_world *world;
    int32_t number;
    bool is_snapshot;
    span rows;
    span events;
} audited_tick;

#define EACH_HEARD(item, heard) for (heard_item *item = (heard).first; item != (heard).end; item++)
#define EXPECT(condition, tick, format, ...)                                                       \
    REQUIRE(condition, "client %d, tick %d of a zone: " format, (tick)->viewer->client_number,     \
            (tick)->number, __VA_ARGS__)

static span take_span(heard_list *list, int32_t tick)
{
    size_t first = list->checked_count;
    while (list->checked_count < list->count && list->items[list->checked_count].tick == tick)
        list->checked_count++;
    return list->items ? (span){list->items + first, list->items + list->checked_count} : (span){0};
}

static bool is(const heard_item *item, const char *type)
{
    return strcmp(item->type, type) == 0;
}

static bool has(span heard, const char *type, int32_t entity)
{
    EACH_HEARD (item, heard)
        if (item->entity == entity && is(item, type))
            return true;
    return false;
}

/* NULL if it was not heard. */
static const heard_item *match(span heard, heard_item due)
{
    EACH_HEARD (item, heard) {
        if (item->hash == due.hash && !item->is_matched) {
            item->is_matched = true;
            return item;
        }
    }
    return NULL;
}

static bool is_placed(int32_t stage)
{
    return stage == FS_GFX_FLY || stage == FS_GFX_HIT || stage == FS_GFX_GROUND;
}

static bool is_seen_by_its_own_place(fs_pool_kind kind, const void *row)
{
    if (kind == FS_FLIGHTS)
        return ((const fs_flight *)row)->is_released;
    return kind == FS_GFX && is_placed(((const fs_lasting_gfx *)row)->stage);
}

static void check_row(const audited_tick *tick, fs_pool_kind kind, const void *row)
{
    int32_t owner = fs_pool_owner_of(&tick->world->pools[kind], row);
    bool is_optional = is_seen_by_its_own_place(kind, row);
    bool is_due = owner == 0 ? tick->is_snapshot : has(tick->rows, "entity", owner);
    if (!audience_has_row(tick->viewer, tick->world, kind, row) || !(is_due || is_optional))
        return;
    heard_item due = audience_item_of_row(tick->viewer, tick->world, kind, row);
    EXPECT(match(tick->rows, due) || is_optional, tick,
           "the `%s` row of entity %d is missing or wrong", due.type, owner);
    census_note(SAW_ZONE_ROW);
}

static void check_rows(const audited_tick *tick)
{
    if (tick->rows.first == tick->rows.end && !tick->is_snapshot)
        return;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        for (size_t i = 0; i < tick->world->pools[kind].count; i++)
            check_row(tick, kind, fs_pool_row(&tick->world->pools[kind], i));
    EACH_HEARD (row, tick->rows) {
        EXPECT(row->is_matched, tick, "a `%s` row of entity %d is not for it", row->type,
               row->entity);
        EXPECT(tick->is_snapshot || !is(row, "entity") || has(tick->events, "enter", row->entity),
               tick, "entity %d has rows, but no `enter`", row->entity);
    }
}

static void check_order(const audited_tick *tick, const heard_item *got)
{
    for (const heard_item *later = got + 1; later != tick->events.end; later++)
        EXPECT(!later->is_matched || later->entity != got->entity || later->gfx_instance != 0, tick,
               "`%s` of entity %d came before its `%s`", got->type, got->entity, later->type);
}

/* Whether a GFX should have been heard to start or end is judged by which are known. */
static void check_event(const audited_tick *tick, const fs_event *event)
{
    const receipt *viewer = tick->viewer;
    if (!audience_has_event(viewer, event) || fs_event_set_has(viewer->omitted, event->type))
        return;
    int32_t id = event->entity;
    bool is_optional = event->type == FS_EVENT_GFX &&
                       (is_placed(event->as.gfx.stage) || event->as.gfx.stage == FS_GFX_END);
    bool is_due = id == 0 || id == viewer->entity || id_set_has(&viewer->known_entities, id) ||
                  has(tick->events, "spawned", id);
    if (!is_due && !is_optional) {
        census_note(SAW_FAR_EVENT);
        return;
    }
    heard_item due = audience_item_of_event(event, tick->number);
    const heard_item *got = match(tick->events, due);
    if (is_optional)
        return;
    EXPECT(got, tick, "it never got `%s` of entity %d", due.type, id);
    check_order(tick, got);
    census_note(SAW_ZONE_EVENT);
}

/* The server adds these for each view, so no replay has them. */
static bool is_made_for_the_view(const audited_tick *tick, const heard_item *item)
{
    if (is(item, "enter"))
        return has(tick->rows, "entity", item->entity);
    if (is(item, "gfx"))
        return item->is_ending && id_set_has(&tick->viewer->known_gfx, item->gfx_instance);
    return is(item, "leave") || (item->is_ending && has(tick->events, "leave", item->entity));
}

static void learn(const audited_tick *tick, heard_item *item)
{
    receipt *viewer = tick->viewer;
    if (item->gfx_instance != 0 && item->is_ending) {
        id_set_remove(&viewer->known_gfx, item->gfx_instance);
    } else if (item->gfx_instance != 0) {
        EXPECT(id_set_add(&viewer->known_gfx, item->gfx_instance), tick, "GFX %d came twice",
               item->gfx_instance);
    } else if (is(item, "entity") || is(item, "spawned")) {
        EXPECT(id_set_add(&viewer->known_entities, item->entity), tick, "entity %d came twice",
               item->entity);
    } else if (is(item, "leave") || is(item, "despawned")) {
        EXPECT(id_set_remove(&viewer->known_entities, item->entity), tick,
               "the unknown entity %d has `%s`", item->entity, item->type);
    }
    if (is(item, "enter") || is(item, "leave"))
        census_note(is(item, "enter") ? SAW_ENTER : SAW_LEAVE);
}

/* False while it cannot be told where the server has it. */
static bool find_viewpoint(const audited_tick *tick, fs_point *place)
{
    const receipt *viewer = tick->viewer;
    int32_t id = viewer->entity;
    if (viewer->role == FS_ROLE_SPECTATOR) {
        const watched *held = receipt_watch_at(viewer, tick->number);
        if (!held || viewer->is_rude)
            return false;
        const fs_spawn_point *start = &tick->world->def.map->spawn_points.items[0];
        *place = held == viewer->watches ? (fs_point){start->x, start->z} : held->place;
        id = held->entity;
        if (held != viewer->watches)
            census_note(SAW_WATCHED_TICK);
    }
    const fs_entity *entity = fs_world_entity(tick->world, id);
    if (entity)
        *place = (fs_point){entity->x, entity->z};
    return entity || id == 0;
}

static bool keeps_guarantee(const receipt *viewer, fs_point eye, fs_point place, bool is_known)
{
    int64_t radius = viewer->view_radius_mm;
    int64_t dx = llabs((int64_t)place.x - eye.x);
    int64_t dz = llabs((int64_t)place.z - eye.z);
    return is_known ? dx <= 3 * radius && dz <= 3 * radius : dx * dx + dz * dz > radius * radius;
}

/* `eye` may be NULL, here and in the next. */
static void check_known_entities(const audited_tick *tick, const fs_point *eye)
{
    const id_set *known = &tick->viewer->known_entities;
    size_t count = 0;
    FS_EACH (const fs_entity, entity, &tick->world->pools[FS_ENTITIES]) {
        bool is_known = id_set_has(known, entity->id);
        count += is_known;
        EXPECT(
            !eye || keeps_guarantee(tick->viewer, *eye, (fs_point){entity->x, entity->z}, is_known),
            tick, "entity %d is %s", entity->id, is_known ? "far, but known" : "near, but unknown");
    }
    EXPECT(count == known->count, tick, "it keeps %zu entities that are gone",
           known->count - count);
}

static void check_known_gfx(const audited_tick *tick, const fs_point *eye)
{
    const receipt *viewer = tick->viewer;
    size_t count = 0;
    FS_EACH (const fs_lasting_gfx, gfx, &tick->world->pools[FS_GFX]) {
        bool is_known = id_set_has(&viewer->known_gfx, gfx->id);
        count += is_known;
        const fs_flight *flight = fs_pool_find(&tick->world->pools[FS_FLIGHTS], gfx->flight);
        fs_point place = flight ? (fs_point){flight->x, flight->z} : (fs_point){gfx->x, gfx->z};
        EXPECT(is_placed(gfx->stage) ? !eye || keeps_guarantee(viewer, *eye, place, is_known)
                                     : is_known == id_set_has(&viewer->known_entities, gfx->owner),
               tick, "GFX %d should be %s", gfx->id, is_known ? "unknown" : "known");
    }
    EXPECT(count == viewer->known_gfx.count, tick, "%zu GFX never got their end",
           viewer->known_gfx.count - count);
}

void zone_audit_tick(receipt *viewer, const fs_world *world, fs_events events)
{
    if (!viewer->has_snapshot || events.tick < viewer->after_tick ||
        events.tick > viewer->last_tick)
        return;
    const audited_tick tick = {.viewer = viewer,
                               .world = world,
                               .number = events.tick,
                               .is_snapshot = events.tick == viewer->after_tick,
                               .rows = take_span(&viewer->rows, events.tick),
                               .events = take_span(&viewer->events, events.tick)};
    check_rows(&tick);
    for (size_t i = 0; !tick.is_snapshot && i < events.count; i++)
        check_event(&tick, &events.items[i]);
    EACH_HEARD (row, tick.rows)
        learn(&tick, row);
    EACH_HEARD (event, tick.events) {
        EXPECT(event->is_matched || is_made_for_the_view(&tick, event), &tick,
               "`%s` of entity %d is not for it", event->type, event->entity);
        learn(&tick, event);
    }
    fs_point eye = {0};
    bool has_eye = find_viewpoint(&tick, &eye);
    check_known_entities(&tick, has_eye ? &eye : NULL);
    if (!fs_event_set_has(viewer->omitted, FS_EVENT_GFX))
        check_known_gfx(&tick, has_eye ? &eye : NULL);
}
