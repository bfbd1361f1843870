#include "wire/zone/items.h"

#include <stdlib.h>

typedef struct fs_item {
    size_t offset;
    uint16_t size; /* 0 ends a run. */
    uint16_t type; /* The event whose omission leaves it out. */
} fs_item;

/* What a run of items shows. */
typedef enum topic { EVENT, ROWS, OWN_ROWS, ARRIVAL, DEPARTURE } topic;

typedef struct subject {
    topic topic;
    bool is_effect;
    int32_t id; /* For an event, its index. */
} subject;

void fs_items_free(fs_items *items)
{
    fs_buffer_free(&items->bytes);
    free(items->encoded);
    fs_chains_free(&items->made);
    fs_chains_free(&items->belongings);
}

void fs_items_start_tick(fs_items *items, fs_stream *stream, const fs_world *world,
                         fs_events events)
{
    enum { USUAL_SIGHTS = 512 };
    items->stream = stream;
    items->world = world;
    items->events = events;
    items->bytes.size = items->count = 0;
    items->has_belongings = false;
    fs_chains_reset(&items->made, events.count + USUAL_SIGHTS);
}

static uint64_t belonging_key(fs_pool_kind kind, int32_t owner)
{
    return (uint64_t)kind << 32 | (uint32_t)owner;
}

static bool goes_with_its_owner(fs_pool_kind kind, const void *row)
{
    if (kind == FS_FLIGHTS)
        return !((const fs_flight *)row)->is_released;
    return kind != FS_GFX || !fs_is_placed_stage(((const fs_lasting_gfx *)row)->stage);
}

static const fs_chains *belongings_of(fs_items *items)
{
    static const fs_pool_kind kinds[] = {FS_ATTACKS, FS_FLIGHTS, FS_GFX, FS_LOOPING_SOUNDS};
    if (items->has_belongings)
        return &items->belongings;
    items->has_belongings = true;
    fs_chains_reset(&items->belongings, items->belongings.count);
    for (size_t k = 0; k < FS_COUNT(kinds); k++) {
        const fs_pool *pool = &items->world->pools[kinds[k]];
        for (size_t i = pool->count; i-- > 0;) {
            const void *row = fs_pool_row(pool, i);
            if (goes_with_its_owner(kinds[k], row))
                fs_chains_add(&items->belongings,
                              belonging_key(kinds[k], fs_pool_owner_of(pool, row)), i);
        }
    }
    return &items->belongings;
}

/* It is what has been encoded from `offset` on. */
static void end_item(fs_items *items, size_t offset, fs_event_type type)
{
    if (items->count == items->capacity)
        items->encoded =
            fs_grow(items->encoded, &items->capacity, items->count + 1, sizeof(fs_item));
    items->encoded[items->count++] =
        (fs_item){offset, (uint16_t)(items->bytes.size - offset), (uint16_t)type};
}

static void make_event(fs_items *items, const fs_event *event)
{
    size_t offset = items->bytes.size;
    fs_stream_encode_event(items->stream, event, &items->bytes);
    end_item(items, offset, event->type);
}

static void make_row(fs_items *items, fs_pool_kind kind, const void *row, bool is_own,
                     fs_event_type type)
{
    const fs_pool *pool = &items->world->pools[kind];
    if (!fs_audience_takes_in(pool->layout->audience, is_own))
        return;
    size_t offset = items->bytes.size;
    fs_stream_encode_row(items->stream, kind, row, fs_pool_owner_of(pool, row),
                         is_own ? FS_ROW_OWN : FS_ROW_SHARED, &items->bytes);
    end_item(items, offset, type);
}

static void make_entity_rows(fs_items *items, int32_t id, bool is_own)
{
    const fs_entity *entity = fs_world_entity(items->world, id);
    if (entity)
        make_row(items, FS_ENTITIES, entity, is_own, FS_EVENT_ENTER);
    for (fs_pool_kind kind = FS_ENTITIES + 1; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &items->world->pools[kind];
        fs_event_type type = fs_stream_event_behind(kind);
        if (!fs_audience_takes_in(pool->layout->audience, is_own))
            continue;
        if (pool->layout->is_by_owner) {
            size_t first = fs_pool_first_of(pool, id);
            for (size_t i = first; i < pool->count; i++) {
                if (fs_pool_owner_of(pool, fs_pool_row(pool, i)) != id)
                    break;
                make_row(items, kind, fs_pool_row(pool, i), is_own, type);
            }
        } else {
            const fs_chains *belongings = belongings_of(items);
            FS_EACH_LINK (link, belongings, belonging_key(kind, id))
                make_row(items, kind, fs_pool_row(pool, link->value), is_own, type);
        }
    }
}

static const fs_flight *flight_of(const fs_world *world, const fs_lasting_gfx *gfx)
{
    return gfx->flight ? fs_pool_find(&world->pools[FS_FLIGHTS], gfx->flight) : NULL;
}

static void make_effect_rows(fs_items *items, int32_t id)
{
    const fs_lasting_gfx *gfx = fs_pool_find(&items->world->pools[FS_GFX], id);
    const fs_flight *flight = flight_of(items->world, gfx);
    if (flight)
        make_row(items, FS_FLIGHTS, flight, false, FS_EVENT_GFX);
    make_row(items, FS_GFX, gfx, false, FS_EVENT_GFX);
}

static void make_gfx_end(fs_items *items, const fs_lasting_gfx *gfx)
{
    const fs_flight *flight = flight_of(items->world, gfx);
    make_event(items, &(fs_event){.type = FS_EVENT_GFX,
                                  .entity = gfx->owner,
                                  .as.gfx = {.stage = FS_GFX_END,
                                             .path = fs_text_of(gfx->path.text),
                                             .instance = gfx->id,
                                             .hook = fs_text_of(gfx->hook.text),
                                             .x = flight ? flight->x : gfx->x,
                                             .z = flight ? flight->z : gfx->z,
                                             .scale_percent = gfx->scale_percent,
                                             .ends_tick = items->events.tick,
                                             .on_weapon = gfx->on_weapon}});
}

static void make_entity_departure(fs_items *items, int32_t id)
{
    const fs_pool *pools = items->world->pools;
    const fs_chains *belongings = belongings_of(items);
    FS_EACH_LINK (link, belongings, belonging_key(FS_GFX, id))
        make_gfx_end(items, fs_pool_row(&pools[FS_GFX], link->value));
    FS_EACH_LINK (link, belongings, belonging_key(FS_LOOPING_SOUNDS, id)) {
        const fs_looping_sound *sound = fs_pool_row(&pools[FS_LOOPING_SOUNDS], link->value);
        make_event(items,
                   &(fs_event){.type = FS_EVENT_SFX,
                               .entity = id,
                               .as.sfx = {.path = fs_text_of(sound->path.text), .stop = true}});
    }
    make_event(items, &(fs_event){.type = FS_EVENT_LEAVE, .entity = id});
}

static void make_run(fs_items *items, subject of)
{
    if (of.topic == EVENT)
        make_event(items, &items->events.items[of.id]);
    else if (of.topic == ARRIVAL)
        make_event(items, &(fs_event){.type = FS_EVENT_ENTER, .entity = of.id});
    else if (of.topic == DEPARTURE && of.is_effect)
        make_gfx_end(items, fs_pool_find(&items->world->pools[FS_GFX], of.id));
    else if (of.topic == DEPARTURE)
        make_entity_departure(items, of.id);
    else if (of.is_effect)
        make_effect_rows(items, of.id);
    else
        make_entity_rows(items, of.id, of.topic == OWN_ROWS);
    end_item(items, items->bytes.size, FS_EVENT_ENTER);
}

static void add_run(fs_items *items, subject of, fs_item_sink *sink)
{
    uint64_t key = (uint64_t)(2 * of.topic + of.is_effect) << 32 | (uint32_t)of.id;
    const fs_link *made = fs_chains_find(&items->made, key);
    size_t first = made ? made->value : items->count;
    if (!made) {
        make_run(items, of);
        fs_chains_add(&items->made, key, first);
    }
    for (const fs_item *item = &items->encoded[first]; item->size > 0; item++) {
        if (fs_event_set_has(sink->omitted, item->type))
            continue;
        fs_buffer_append(sink->writer.items, items->bytes.data + item->offset, item->size);
        fs_array_end_item(&sink->writer);
        sink->count++;
    }
}

void fs_items_add_event(fs_items *items, size_t index, fs_item_sink *sink)
{
    add_run(items, (subject){EVENT, false, (int32_t)index}, sink);
}

void fs_items_add_rows(fs_items *items, const fs_sight *sight, fs_item_sink *sink)
{
    add_run(items, (subject){ROWS, sight->is_effect, sight->id}, sink);
}

void fs_items_add_own_rows(fs_items *items, int32_t entity, fs_item_sink *sink)
{
    add_run(items, (subject){OWN_ROWS, false, entity}, sink);
}

void fs_items_add_arrival(fs_items *items, const fs_sight *sight, fs_item_sink *sink)
{
    if (!sight->is_effect)
        add_run(items, (subject){ARRIVAL, false, sight->id}, sink);
}

void fs_items_add_departure(fs_items *items, const fs_sight *sight, fs_item_sink *sink)
{
    add_run(items, (subject){DEPARTURE, sight->is_effect, sight->id}, sink);
}
