#include "wire/array_frames.h"

#include "data/encode.h"
#include "wire/frame.h"

/* What the prefix, the array's header, the kind and the number leave. */
enum { ITEM_BYTES_MAX = FS_FRAME_BYTES_MAX - 16 };

static void write_frame(fs_array_writer *writer)
{
    size_t start = fs_frame_begin(writer->out);
    fs_encode_array(writer->out, 2 + writer->count);
    fs_encode_int(writer->out, writer->kind);
    fs_encode_int(writer->out, writer->number);
    fs_buffer_append(writer->out, writer->items->data, writer->whole_bytes);
    fs_frame_end(writer->out, start);

    fs_buffer_drop_front(writer->items, writer->whole_bytes);
    if (writer->kind == FS_ARRAY_STRINGS)
        writer->number += (int32_t)writer->count;
    writer->count = 0;
}

void fs_array_end_item(fs_array_writer *writer)
{
    if (writer->items->size > ITEM_BYTES_MAX)
        write_frame(writer);
    writer->count++;
    writer->whole_bytes = writer->items->size;
}

void fs_array_finish(fs_array_writer *writer, fs_array_kind last_kind)
{
    writer->kind = last_kind;
    write_frame(writer);
}
