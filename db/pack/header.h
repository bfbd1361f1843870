/* Finds a table's separator and its row of headings, under whatever titles there are. */
#ifndef FS_PACK_HEADER_H
#define FS_PACK_HEADER_H

#include "pack/sheet.h"
#include "schema/field.h"

typedef struct fs_header {
    const fs_sheet_row *row;
    size_t name_column;
} fs_header;

/* `layout` is that of a row, or NULL where the columns are `name` and `value`. */
char fs_header_separator(fs_text text, const char *path, const fs_layout *layout);
bool fs_header_find(const fs_sheet *sheet, const char *path, const fs_layout *layout,
                    fs_header *header, fs_error *error);

#endif
