/* Frames a run of ticks for one client, from a stream's history. */
#ifndef FS_WIRE_TICK_FRAMES_H
#define FS_WIRE_TICK_FRAMES_H

#include "wire/array_frames.h"
#include "wire/stream.h"

/* It ends with the stream's last tick, which takes all but the first two of these. */
typedef struct fs_tick_run {
    fs_viewer viewer;
    int32_t after_tick;
    fs_bytes new_rules; /* Frames that go before it. */
    int32_t seq;        /* To acknowledge, or 0. */
    /* Refusals that never reached the world. */
    const fs_event *refusals;
    size_t refusal_count;
    bool is_sent_even_if_empty;
} fs_tick_run;

/* Appends the ticks that hold something for the viewer. */
void fs_tick_frames_write(fs_stream *stream, const fs_tick_run *run, fs_stream_scratch *scratch,
                          fs_buffer *out);

/* Adds the run's refusals and `seq` to the last tick's private part, and writes that unless it is
 * empty. `position` is the count of the tick's shared events. */
void fs_tick_frames_end_private(fs_stream *stream, const fs_tick_run *run, size_t position,
                                fs_array_writer *writer);

#endif
