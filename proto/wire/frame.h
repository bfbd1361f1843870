/* Frames on TCP: a 4-byte big-endian length, then one msgpack value. */
#ifndef FS_WIRE_FRAME_H
#define FS_WIRE_FRAME_H

#include "base/buffer.h"
#include "base/error.h"

enum {
    FS_PROTOCOL_VERSION = 1,
    FS_FRAME_PREFIX_BYTES = 4,
    FS_FRAME_BYTES_MAX = 16 * 1024,
};

typedef enum fs_frame_status {
    FS_FRAME_WHOLE,
    FS_FRAME_PARTIAL,
    FS_FRAME_TOO_LARGE
} fs_frame_status;

/* Takes a whole frame off the front of `in`. One that is too large is known by its prefix alone. */
fs_frame_status fs_frame_take(fs_bytes *in, fs_bytes *payload, fs_error *error);
fs_frame_status fs_frame_take_within(fs_bytes *in, size_t size_max, fs_bytes *payload,
                                     fs_error *error);

/* Encode one value between these two. The first returns what the second takes. */
size_t fs_frame_begin(fs_buffer *out);
void fs_frame_end(fs_buffer *out, size_t start);

#endif
