/* The events and rows of a zone's tick. Each is encoded when a view first needs it, and only then.
 */
#ifndef FS_ZONE_ITEMS_H
#define FS_ZONE_ITEMS_H

#include "wire/array_frames.h"
#include "wire/stream.h"
#include "wire/zone/cells.h"

typedef struct fs_items {
    fs_stream *stream;
    const fs_world *world;
    fs_events events;

    fs_buffer bytes;
    struct fs_item *encoded;
    size_t count;
    size_t capacity;
    fs_chains made; /* Where each run of them starts, by what it shows. */
    /* The rows of the pools that are not by owner, by the entity that they come into view with. */
    fs_chains belongings;
    bool has_belongings;
} fs_items;

/* Where items go, unless they are omitted. */
typedef struct fs_item_sink {
    fs_array_writer writer;
    fs_event_set omitted;
    size_t count;
} fs_item_sink;

void fs_items_free(fs_items *items);
/* The world and the events must stay as they are until the next call. */
void fs_items_start_tick(fs_items *items, fs_stream *stream, const fs_world *world,
                         fs_events events);

void fs_items_add_event(fs_items *items, size_t index, fs_item_sink *sink);
/* The rows that anyone may see. */
void fs_items_add_rows(fs_items *items, const fs_sight *sight, fs_item_sink *sink);
/* All of an entity's rows, as its owner sees them. For 0, the room's. */
void fs_items_add_own_rows(fs_items *items, int32_t entity, fs_item_sink *sink);
/* The events that tell of its coming into view, and of its going. */
void fs_items_add_arrival(fs_items *items, const fs_sight *sight, fs_item_sink *sink);
void fs_items_add_departure(fs_items *items, const fs_sight *sight, fs_item_sink *sink);

#endif
