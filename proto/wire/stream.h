/* Encodes a room's ticks and snapshots. Each event is encoded once, whoever is sent it. */
#ifndef FS_WIRE_STREAM_H
#define FS_WIRE_STREAM_H

#include "wire/history.h"
#include "wire/string_table.h"
#include "world/world.h"

/* Zero-initialise it. */
typedef struct fs_stream {
    int32_t tick; /* The one encoded last. */
    fs_string_table strings;
    fs_history history;
} fs_stream;

/* Working space, which any number of streams may share. Zero-initialise it. */
typedef struct fs_stream_scratch {
    fs_buffer items;
    fs_buffer frame;
    fs_buffer shared;
    fs_buffer private_events;
    fs_buffer private_bytes;
} fs_stream_scratch;

/* A bit for each type. */
typedef uint64_t fs_event_set;
_Static_assert(FS_EVENT_COUNT <= 64, "each type needs a bit of fs_event_set");

static inline bool fs_event_set_has(fs_event_set set, unsigned type)
{
    return set >> type & 1;
}

typedef struct fs_viewer {
    int32_t entity; /* 0 if it steers none. */
    bool is_director;
    fs_event_set omitted;
} fs_viewer;

/* Whom a row is encoded for. */
typedef enum fs_row_reader {
    FS_ROW_OWN,    /* Its owner, or a director. */
    FS_ROW_OTHERS, /* Anyone else. */
    FS_ROW_SHARED, /* The same, but its names may be added to the strings. */
} fs_row_reader;

static inline bool fs_audience_takes_in(fs_audience audience, bool is_owner)
{
    return audience == FS_FOR_ALL || (audience == FS_FOR_OWNER && is_owner);
}

/* Of a private event; 0 if only directors are told. */
static inline int32_t fs_stream_owner_of(const fs_event *event)
{
    return event->type == FS_EVENT_REJECTED && event->as.rejected.by_director ? 0 : event->entity;
}

/* Whoever omits this event gets none of the pool's rows, since they would last for ever. */
fs_event_type fs_stream_event_behind(fs_pool_kind kind);

void fs_stream_free(fs_stream *stream);
void fs_stream_scratch_free(fs_stream_scratch *scratch);

/* Adds the tick to the history. */
void fs_stream_encode_tick(fs_stream *stream, fs_events events, fs_stream_scratch *scratch);
/* Each of these appends one item. */
void fs_stream_encode_event(fs_stream *stream, const fs_event *event, fs_buffer *out);
void fs_stream_encode_row(fs_stream *stream, fs_pool_kind kind, const void *row, int32_t owner,
                          fs_row_reader reader, fs_buffer *out);
void fs_stream_encode_private(fs_stream *stream, const fs_event *event, size_t position,
                              fs_buffer *out);

/* Appends the world as the viewer may see it. */
void fs_stream_write_snapshot(fs_stream *stream, const fs_world *world, fs_viewer viewer,
                              fs_stream_scratch *scratch, fs_buffer *out);

#endif
