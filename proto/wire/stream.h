/* Encodes a room's ticks and snapshots. What everyone sees of a tick is encoded once. */
#ifndef FS_WIRE_STREAM_H
#define FS_WIRE_STREAM_H

#include "wire/string_table.h"
#include "world/world.h"

/* An event for its owner alone, and how many of the tick's shared events come before it. */
typedef struct fs_private_event {
    const fs_event *event;
    size_t position;
} fs_private_event;

/* Zero-initialise it. */
typedef struct fs_stream {
    fs_string_table strings;
    fs_buffer scratch;

    /* The tick encoded last. */
    int32_t tick;
    fs_buffer new_strings;
    fs_buffer shared;
    size_t shared_count;
    fs_private_event *private_events;
    size_t private_count;
    size_t private_capacity;
} fs_stream;

typedef struct fs_viewer {
    int32_t entity; /* 0 if it steers none. */
    bool is_director;
} fs_viewer;

/* What is a client's own in a tick. */
typedef struct fs_private_part {
    fs_viewer viewer;
    int32_t seq; /* The last applied in this tick, or 0. */
    /* Refusals that never reached the world. */
    const fs_event *refusals;
    size_t refusal_count;
} fs_private_part;

void fs_stream_free(fs_stream *stream);

void fs_stream_encode_tick(fs_stream *stream, fs_events events);
/* Appends one client's frames of that tick. If the tick holds nothing for it, appends nothing,
 * unless `even_if_empty`. */
void fs_stream_write_tick(fs_stream *stream, const fs_private_part *own, bool even_if_empty,
                          fs_buffer *out);

/* Appends all strings, then the world as the viewer may see it. */
void fs_stream_write_snapshot(fs_stream *stream, const fs_world *world, fs_viewer viewer,
                              fs_buffer *out);

#endif
