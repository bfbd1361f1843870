#include "pack/header.h"

#include <inttypes.h>

#include "disk/path.h"
#include "pack/cell_text.h"
#include "pack/column.h"

enum { ROWS_SEARCHED = 32, BYTES_SEARCHED = 1024 * 1024 };

/* A title may say "Name" too, so a row with a field beside it is the better header. */
typedef enum likeness { NO_HEADER, HAS_NAME, HAS_NAME_AND_FIELD } likeness;

static bool starts_with_field(const fs_layout *layout, fs_text heading)
{
    if (!layout)
        return fs_cell_says(heading, "value");
    return fs_column_field(layout, (fs_text){heading.bytes, strcspn(heading.bytes, ".")}) != NULL;
}

static likeness search(const fs_sheet *sheet, const fs_layout *layout, fs_header *header)
{
    likeness best = NO_HEADER;
    for (size_t i = 0; i < sheet->count && i < ROWS_SEARCHED; i++) {
        const fs_sheet_row *row = &sheet->rows[i];
        const fs_cell *name = NULL;
        bool has_field = false;
        for (const fs_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
            if (!name && fs_cell_says(cell->text, "name"))
                name = cell;
            has_field = has_field || starts_with_field(layout, cell->text);
        }
        likeness found = has_field ? HAS_NAME_AND_FIELD : HAS_NAME;
        if (name && found > best) {
            best = found;
            *header = (fs_header){row, name->column};
        }
    }
    return best;
}

char fs_header_separator(fs_text text, const char *path, const fs_layout *layout)
{
    char chosen = fs_sheet_stated_separator(text);
    if (chosen)
        return chosen;
    const char *candidates = fs_file_has_extension(path, "tsv") ? "\t,;" : ",;\t";
    chosen = candidates[0];
    if (text.size > BYTES_SEARCHED)
        text.size = BYTES_SEARCHED;
    for (likeness best = NO_HEADER; *candidates && best != HAS_NAME_AND_FIELD; candidates++) {
        fs_arena arena = {0};
        fs_sheet sheet;
        fs_header header;
        fs_error ignored;
        fs_sheet_read(text, path, *candidates, ROWS_SEARCHED, &arena, &sheet, &ignored);
        likeness found = search(&sheet, layout, &header);
        if (found > best) {
            best = found;
            chosen = *candidates;
        }
        fs_sheet_free(&sheet);
        fs_arena_free(&arena);
    }
    return chosen;
}

/* `area` merged above `range_mm` would otherwise pass for a title, and set the wrong field. */
static bool check_row_above(const fs_header *header, const char *path, const fs_layout *layout,
                            fs_error *error)
{
    const fs_sheet_row *above = header->row - 1;
    for (const fs_cell *cell = above->cells; cell < above->cells + above->count; cell++) {
        const fs_field *field = fs_column_field(layout, cell->text);
        fs_text below =
            field && field->nested ? fs_sheet_cell(header->row, cell->column) : (fs_text){0};
        if (below.bytes && fs_column_field(field->nested(), below))
            return fs_fail(error,
                           "%s:%" PRIu32 ": expected one row of headings; write `%s` above "
                           "`%.*s` as `%s.%.*s`",
                           path, above->line, field->name, FS_QUOTE_ARGS(below), field->name,
                           FS_QUOTE_ARGS(below));
    }
    return true;
}

bool fs_header_find(const fs_sheet *sheet, const char *path, const fs_layout *layout,
                    fs_header *header, fs_error *error)
{
    likeness found = search(sheet, layout, header);
    if (found == NO_HEADER || (!layout && found != HAS_NAME_AND_FIELD))
        return fs_fail(error,
                       "%s:%" PRIu32 ": expected a row of headings with %s, among the first %d "
                       "rows, separated by commas, semicolons or tabs",
                       path, sheet->count ? sheet->rows[0].line : 1,
                       layout ? "the column `name`" : "the columns `name` and `value`",
                       ROWS_SEARCHED);
    return !layout || header->row == sheet->rows || check_row_above(header, path, layout, error);
}
