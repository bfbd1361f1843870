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

void fs_stream_free(fs_stream *stream);
void fs_stream_scratch_free(fs_stream_scratch *scratch);

/* Adds the tick to the history. */
void fs_stream_encode_tick(fs_stream *stream, fs_events events, fs_stream_scratch *scratch);
/* Appends one private item, for an event that is in no tick. */
void fs_stream_encode_private(fs_stream *stream, const fs_event *event, size_t position,
                              fs_buffer *out);

/* Appends the world as the viewer may see it. */
void fs_stream_write_snapshot(fs_stream *stream, const fs_world *world, fs_viewer viewer,
                              fs_stream_scratch *scratch, fs_buffer *out);

#endif
