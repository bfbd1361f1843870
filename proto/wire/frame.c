#include "wire/frame.h"

#include <assert.h>

fs_frame_status fs_frame_take(fs_bytes *in, fs_bytes *payload, fs_error *error)
{
    return fs_frame_take_within(in, FS_FRAME_BYTES_MAX, payload, error);
}

fs_frame_status fs_frame_take_within(fs_bytes *in, size_t size_max, fs_bytes *payload,
                                     fs_error *error)
{
    if (in->size < FS_FRAME_PREFIX_BYTES)
        return FS_FRAME_PARTIAL;
    size_t size = (size_t)fs_get_big_endian(in->data, FS_FRAME_PREFIX_BYTES);
    if (size > size_max) {
        fs_error_set(error, "the frame is %zu bytes; the limit is %zu", size, size_max);
        return FS_FRAME_TOO_LARGE;
    }
    if (in->size - FS_FRAME_PREFIX_BYTES < size)
        return FS_FRAME_PARTIAL;
    *payload = (fs_bytes){in->data + FS_FRAME_PREFIX_BYTES, size};
    fs_bytes_skip(in, FS_FRAME_PREFIX_BYTES + size);
    return FS_FRAME_WHOLE;
}

size_t fs_frame_begin(fs_buffer *out)
{
    size_t start = out->size;
    fs_buffer_extend(out, FS_FRAME_PREFIX_BYTES);
    return start;
}

void fs_frame_end(fs_buffer *out, size_t start)
{
    assert(out->size - start <= FS_FRAME_BYTES_MAX);
    fs_put_big_endian(out->data + start, FS_FRAME_PREFIX_BYTES,
                      out->size - start - FS_FRAME_PREFIX_BYTES);
}
