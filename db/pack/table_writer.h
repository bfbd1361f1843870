/* Writes a table as CSV that a spreadsheet opens as it is, and that reads back the same. */
#ifndef FS_PACK_TABLE_WRITER_H
#define FS_PACK_TABLE_WRITER_H

#include <stdio.h>

#include "data/node.h"
#include "schema/field.h"

/* `table` is an unbound map of rows of `layout`, with no table inside them. */
bool fs_table_write(const fs_node *table, const fs_layout *layout, FILE *out);

#endif
