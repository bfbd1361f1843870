/* The frames that are arrays: [kind, number, items...]. A long run of items spans several. */
#ifndef FS_WIRE_ARRAY_FRAMES_H
#define FS_WIRE_ARRAY_FRAMES_H

#include "wire/frame.h"

/* What the prefix, the array's header, the kind and the number leave. */
enum { FS_ARRAY_ITEM_BYTES_MAX = FS_FRAME_BYTES_MAX - 16 };

typedef enum fs_array_kind {
    FS_ARRAY_EVENTS_LAST,
    FS_ARRAY_EVENTS,
    FS_ARRAY_PRIVATE,
    FS_ARRAY_STRINGS,
    FS_ARRAY_SNAPSHOT_LAST,
    FS_ARRAY_SNAPSHOT,
    FS_ARRAY_OWN_STATE,
} fs_array_kind;

/* For items that fit in one. */
void fs_array_write_frame(fs_buffer *out, fs_array_kind kind, int32_t number, size_t count,
                          fs_bytes items);

typedef struct fs_array_writer {
    fs_buffer *out;
    fs_buffer *items; /* Scratch: encode each item here, then call fs_array_end_item. */
    fs_array_kind kind;
    int32_t number; /* The tick, or for strings the index of the first. */
    size_t count;
    size_t whole_bytes;
} fs_array_writer;

void fs_array_end_item(fs_array_writer *writer);
/* Writes the last frame, even if it has no items. */
void fs_array_finish(fs_array_writer *writer, fs_array_kind last_kind);

#endif
