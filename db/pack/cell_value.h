/* Turns a cell into the value that YAML would have given for its column's field. */
#ifndef FS_PACK_CELL_VALUE_H
#define FS_PACK_CELL_VALUE_H

#include "data/node.h"
#include "pack/cell_number.h"
#include "pack/column.h"

/* One for each file. */
typedef struct fs_cell_reader {
    fs_notation notation;
    size_t inner_values; /* Those inside cells, which have a limit of their own. */
    fs_arena *arena;
} fs_cell_reader;

/* `value` comes with its key, file and line. What suits no field is left as text, for the checks
 * that every pack gets. */
bool fs_cell_read(fs_cell_reader *self, const fs_column *column, fs_text cell, fs_node *value,
                  fs_error *error);

#endif
