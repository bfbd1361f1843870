/* Splits CSV or TSV text into rows of cells, and gives them no meaning. */
#ifndef FS_PACK_SHEET_H
#define FS_PACK_SHEET_H

#include "base/error.h"

enum { FS_SHEET_COLUMNS_MAX = 16384, FS_SHEET_CELLS_MAX = 2 * 1000 * 1000 };

typedef struct fs_cell {
    fs_text text; /* Trimmed, and never empty. It ends in a NUL. */
    size_t column;
} fs_cell;

typedef struct fs_sheet_row {
    const fs_cell *cells; /* Blank ones are left out. */
    size_t count;
    size_t width; /* With the blank ones. */
    uint32_t line;
    bool lacks_line_end;
} fs_sheet_row;

typedef struct fs_sheet {
    fs_sheet_row *rows; /* Blank ones are left out. */
    size_t count;
    char separator;
} fs_sheet;

/* The separator that a first line such as `sep=;` gives, or 0. */
char fs_sheet_stated_separator(fs_text text);

/* Stops after `rows_max`. On an error, the sheet has the rows before it. Either way, free it.
 * The cells go in `arena`. */
bool fs_sheet_read(fs_text text, const char *path, char separator, size_t rows_max, fs_arena *arena,
                   fs_sheet *sheet, fs_error *error);
void fs_sheet_free(fs_sheet *sheet);

/* Absent if the cell is blank. */
fs_text fs_sheet_cell(const fs_sheet_row *row, size_t column);

#endif
