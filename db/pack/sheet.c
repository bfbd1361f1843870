#include "pack/sheet.h"

#include <csv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "pack/cell_text.h"

typedef struct splitter {
    fs_sheet *sheet;
    size_t row_capacity;
    fs_arena *arena;
    fs_cell *cells; /* Of the row in progress. */
    size_t cell_capacity;
    fs_sheet_row row;
    size_t cell_total;
    bool is_in_row;
    const char *excess;
} splitter;

static void on_cell(void *bytes, size_t size, void *context)
{
    splitter *self = context;
    size_t column = self->row.width++;
    fs_text text = fs_cell_trim((fs_text){bytes, size});
    if (text.size == 0 || self->excess)
        return;
    if (column >= FS_SHEET_COLUMNS_MAX)
        self->excess = "more than 16,384 columns";
    if (++self->cell_total > FS_SHEET_CELLS_MAX)
        self->excess = "more than 2,000,000 values";
    self->cells = fs_grow(self->cells, &self->cell_capacity, self->row.count + 1, sizeof(fs_cell));
    self->cells[self->row.count++] = (fs_cell){fs_text_copy(self->arena, text), column};
}

static void on_row_end(int terminator, void *context)
{
    splitter *self = context;
    self->row.lacks_line_end = terminator == -1;
    fs_sheet *sheet = self->sheet;
    if (self->row.count > 0 && !self->excess) {
        size_t size = self->row.count * sizeof(fs_cell);
        self->row.cells = memcpy(fs_arena_alloc(self->arena, size), self->cells, size);
        sheet->rows = fs_grow(sheet->rows, &self->row_capacity, sheet->count + 1, sizeof self->row);
        sheet->rows[sheet->count++] = self->row;
    }
    self->row = (fs_sheet_row){.line = self->row.line};
    self->is_in_row = false;
}

/* With its CR, LF or both. */
static size_t line_size(fs_text text)
{
    size_t size = 0;
    while (size < text.size && text.bytes[size] != '\r' && text.bytes[size] != '\n')
        size++;
    if (size + 1 < text.size && text.bytes[size] == '\r' && text.bytes[size + 1] == '\n')
        size++;
    return size < text.size ? size + 1 : size;
}

char fs_sheet_stated_separator(fs_text text)
{
    size_t at = text.size > 0 && text.bytes[0] == '"';
    if (text.size < at + 5 || strncasecmp(text.bytes + at, "sep=", 4) != 0)
        return 0;
    const char *known = strchr(",;\t|", text.bytes[at + 4]);
    if (!known)
        return 0;
    return *known;
}

bool fs_sheet_read(fs_text text, const char *path, char separator, size_t rows_max, fs_arena *arena,
                   fs_sheet *sheet, fs_error *error)
{
    *sheet = (fs_sheet){.separator = separator};
    splitter self = {.sheet = sheet, .arena = arena};
    struct csv_parser parser;
    /* Unless it is strict, a stray quote swallows the rows after it. */
    if (csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL) != 0)
        abort();
    csv_set_delim(&parser, (unsigned char)separator);
    /* Its buffer grows by this much at a time. */
    csv_set_blk_size(&parser, 1 << 20);
    bool skips_line = fs_sheet_stated_separator(text) != 0;
    bool ok = true;
    /* libcsv counts no lines, so it is fed one at a time. */
    for (uint32_t line = 1; ok && !self.excess && text.size > 0 && sheet->count < rows_max;
         line++) {
        size_t size = line_size(text);
        if (!self.is_in_row)
            self.row = (fs_sheet_row){.line = line};
        self.is_in_row = !skips_line;
        ok = skips_line || csv_parse(&parser, text.bytes, size, on_cell, on_row_end, &self) == size;
        skips_line = false;
        text = (fs_text){text.bytes + size, text.size - size};
    }
    ok = ok && csv_fini(&parser, on_cell, on_row_end, &self) == 0;
    csv_free(&parser);
    free(self.cells);
    if (ok && !self.excess)
        return true;
    return fs_fail(error, "%s:%" PRIu32 ": %s", path, self.row.line,
                   self.excess ? self.excess
                               : "a quote (\") is not closed, or is in the middle of a cell; put "
                                 "the whole cell in quotes, and double those inside it");
}

void fs_sheet_free(fs_sheet *sheet)
{
    free(sheet->rows);
    *sheet = (fs_sheet){0};
}

fs_text fs_sheet_cell(const fs_sheet_row *row, size_t column)
{
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i].column == column)
            return row->cells[i].text;
    return (fs_text){0};
}
