#include "wire/string_table.h"

#include <stdlib.h>

#include "data/encode.h"
#include "wire/array_frames.h"

void fs_string_table_free(fs_string_table *table)
{
    fs_name_map_free(&table->by_name);
    free(table->by_index);
    fs_arena_free(&table->arena);
}

static const size_t *add(fs_string_table *table, fs_text name)
{
    size_t *index = fs_arena_alloc(&table->arena, sizeof *index);
    *index = table->by_name.count;
    table->by_index = fs_grow(table->by_index, &table->capacity, *index + 1, sizeof(fs_text));
    table->by_index[*index] = fs_text_copy(&table->arena, name);
    fs_name_map_add(&table->by_name, table->by_index[*index], index);
    return index;
}

void fs_string_table_encode(fs_string_table *table, fs_buffer *out, fs_text name, bool may_add)
{
    const size_t *index = fs_name_map_find(&table->by_name, name);
    if (!index && may_add && table->by_name.count < FS_STRING_TABLE_MAX)
        index = add(table, name);
    if (index)
        fs_encode_int(out, (int64_t)*index);
    else
        fs_encode_text(out, name);
}

void fs_string_table_write(const fs_string_table *table, size_t first, fs_buffer *out,
                           fs_buffer *scratch)
{
    if (first == table->by_name.count)
        return;
    fs_array_writer writer = {
        .out = out, .items = scratch, .kind = FS_ARRAY_STRINGS, .number = (int32_t)first};
    for (size_t i = first; i < table->by_name.count; i++) {
        fs_encode_text(scratch, table->by_index[i]);
        fs_array_end_item(&writer);
    }
    fs_array_finish(&writer, FS_ARRAY_STRINGS);
}
