#include "wire/string_table.h"

#include <stdlib.h>
#include <xxhash.h>

#include "data/encode.h"
#include "wire/array_frames.h"

enum { FIRST_SLOT_COUNT = 64 };

void fs_string_table_free(fs_string_table *table)
{
    fs_buffer_free(&table->texts);
    free(table->starts);
    free(table->slots);
}

static fs_text text_at(const fs_string_table *table, size_t index)
{
    return (fs_text){(const char *)table->texts.data + table->starts[index],
                     table->starts[index + 1] - table->starts[index]};
}

/* The name's slot, or the empty one that it would take. */
static uint32_t *slot_of(const fs_string_table *table, fs_text name)
{
    for (size_t at = name.size > 0 ? (size_t)XXH3_64bits(name.bytes, name.size) : 0;; at++) {
        uint32_t *slot = &table->slots[at & (table->slot_count - 1)];
        if (*slot == 0)
            return slot;
        fs_text held = text_at(table, *slot - 1);
        if (held.size == name.size &&
            (name.size == 0 || memcmp(held.bytes, name.bytes, name.size) == 0))
            return slot;
    }
}

static void add_slots(fs_string_table *table)
{
    free(table->slots);
    table->slot_count = table->slot_count ? 2 * table->slot_count : FIRST_SLOT_COUNT;
    table->slots = fs_alloc(table->slot_count * sizeof *table->slots);
    for (size_t i = 0; i < table->count; i++)
        *slot_of(table, text_at(table, i)) = (uint32_t)i + 1;
}

static void add(fs_string_table *table, fs_text name, uint32_t *slot)
{
    table->starts =
        fs_grow(table->starts, &table->start_capacity, table->count + 2, sizeof *table->starts);
    table->starts[table->count] = (uint32_t)table->texts.size;
    /* Even for the empty name, so that `texts` is never NULL. */
    uint8_t *copy = fs_buffer_extend(&table->texts, name.size);
    if (name.size > 0)
        memcpy(copy, name.bytes, name.size);
    table->starts[++table->count] = (uint32_t)table->texts.size;
    *slot = (uint32_t)table->count;
}

void fs_string_table_encode(fs_string_table *table, fs_buffer *out, fs_text name, bool may_add)
{
    if (2 * table->count >= table->slot_count)
        add_slots(table);
    uint32_t *slot = slot_of(table, name);
    if (*slot == 0 && may_add && table->count < FS_STRING_TABLE_MAX)
        add(table, name, slot);
    if (*slot != 0)
        fs_encode_int(out, *slot - 1);
    else
        fs_encode_text(out, name);
}

void fs_string_table_write(const fs_string_table *table, size_t first, fs_buffer *out,
                           fs_buffer *scratch)
{
    if (first == table->count)
        return;
    fs_array_writer writer = {
        .out = out, .items = scratch, .kind = FS_ARRAY_STRINGS, .number = (int32_t)first};
    for (size_t i = first; i < table->count; i++) {
        fs_encode_text(scratch, text_at(table, i));
        fs_array_end_item(&writer);
    }
    fs_array_finish(&writer, FS_ARRAY_STRINGS);
}
