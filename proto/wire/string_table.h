/* A room's names, numbered in the order of their first use. */
#ifndef FS_WIRE_STRING_TABLE_H
#define FS_WIRE_STRING_TABLE_H

#include "base/buffer.h"
#include "base/text.h"

enum { FS_STRING_TABLE_MAX = 65536 };

/* Zero-initialise it. */
typedef struct fs_string_table {
    size_t count;
    fs_buffer texts;  /* Back to back. */
    uint32_t *starts; /* Of each in `texts`, and then the end of the last. */
    size_t start_capacity;
    uint32_t *slots; /* By hash: one more than an index, or 0. At most half are in use. */
    size_t slot_count;
} fs_string_table;

void fs_string_table_free(fs_string_table *table);

/* Encodes the name's index. If it has none, and may not or cannot get one, encodes the name itself.
 */
void fs_string_table_encode(fs_string_table *table, fs_buffer *out, fs_text name, bool may_add);

/* Appends frames with the names from `first` on, if there are any. */
void fs_string_table_write(const fs_string_table *table, size_t first, fs_buffer *out,
                           fs_buffer *scratch);

#endif
