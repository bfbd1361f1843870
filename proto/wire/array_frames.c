#include "wire/array_frames.h"

#include "data/encode.h"

void fs_array_write_frame(fs_buffer *out, fs_array_kind kind, int32_t number, size_t count,
                          fs_bytes items)
{
    size_t start = fs_frame_begin(out);
    fs_encode_array(out, 2 + count);
    fs_encode_int(out, kind);
    fs_encode_int(out, number);
    fs_buffer_append(out, items.data, items.size);
    fs_frame_end(out, start);
}

static void write_frame(fs_array_writer *writer)
{
    fs_array_write_frame(writer->out, writer->kind, writer->number, writer->count,
                         (fs_bytes){writer->items->data, writer->whole_bytes});
    /* Not fs_buffer_drop_front, which would give the scratch's memory back after each big frame. */
    fs_buffer *items = writer->items;
    items->size -= writer->whole_bytes;
    if (items->size > 0)
        memmove(items->data, items->data + writer->whole_bytes, items->size);
    if (writer->kind == FS_ARRAY_STRINGS)
        writer->number += (int32_t)writer->count;
    writer->count = writer->whole_bytes = 0;
}

void fs_array_end_item(fs_array_writer *writer)
{
    if (writer->items->size > FS_ARRAY_ITEM_BYTES_MAX)
        write_frame(writer);
    writer->count++;
    writer->whole_bytes = writer->items->size;
}

void fs_array_finish(fs_array_writer *writer, fs_array_kind last_kind)
{
    writer->kind = last_kind;
    write_frame(writer);
}
