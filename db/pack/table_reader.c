#include "pack/table_reader.h"

#include <stdlib.h>

#include "disk/file.h"
#include "disk/path.h"
#include "pack/cell_text.h"
#include "pack/cell_value.h"
#include "pack/encoding.h"
#include "pack/header.h"
#include "rules/rules.h"

/* A cell, and where its value goes. */
typedef struct entry {
    const fs_column *column;
    fs_text cell;
    uint32_t line;
} entry;

typedef enum column_use { UNHEADED, IGNORED, READ } column_use;

typedef struct table_column {
    column_use use;
    fs_column target;
} table_column;

typedef struct reader {
    const char *path;
    fs_sheet sheet;
    fs_header header;
    table_column *columns;
    size_t column_count;
    entry *entries;
    size_t entry_count;
    size_t entry_capacity;
    fs_cell_reader cells;
    fs_arena *arena;
    fs_problems *problems;
    fs_error *error;
} reader;

bool fs_is_table_file(const char *path)
{
    return fs_file_has_extension(path, "csv") || fs_file_has_extension(path, "tsv");
}

static bool blame(const reader *self, uint32_t line)
{
    return fs_node_blame(&(fs_node){.file = self->path, .line = line}, self->error);
}

static bool is_comment(fs_text cell)
{
    return cell.size > 0 && cell.bytes[0] == '#' && !fs_cell_is_error(cell);
}

static bool is_for_notes(fs_text heading)
{
    static const char *const headings[] = {"note",   "notes",   "comment",     "comments",
                                           "remark", "remarks", "description", "备注",
                                           "说明",   NULL};
    return is_comment(heading) || fs_cell_says_any(heading, headings);
}

static void add_entry(reader *self, entry added)
{
    self->entries =
        fs_grow(self->entries, &self->entry_capacity, self->entry_count + 1, sizeof added);
    self->entries[self->entry_count++] = added;
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;
    int order = fs_column_compare(a->column, b->column);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* Moves the entries into `map`. Once they are sorted, each can only share the newest branch. */
static bool place_entries(reader *self, fs_node *map)
{
    size_t count = self->entry_count;
    self->entry_count = 0;
    if (count > 1)
        qsort(self->entries, count, sizeof(entry), compare_entries);
    for (size_t i = 0; i < count; i++) {
        const entry *next = &self->entries[i];
        const fs_column *column = next->column;
        size_t shared = i > 0 ? fs_column_shared_steps(next[-1].column, column) : 0;
        if (i > 0 && shared == next[-1].column->step_count) {
            fs_error_set(self->error, "%.*s: \"%.*s\" gives this too",
                         FS_QUOTE_ARGS(column->heading), FS_QUOTE_ARGS(next[-1].column->heading));
            return blame(self, next->line);
        }
        fs_node *node = map;
        for (size_t depth = 0; depth < column->step_count; depth++) {
            const fs_column_step *step = &column->steps[depth];
            node->kind = step->item ? FS_NODE_LIST : FS_NODE_MAP;
            if (depth >= shared)
                fs_node_add(self->arena, node, FS_NODE_NULL, step->key)->line = next->line;
            node = &node->children[node->count - 1];
        }
        if (!fs_cell_read(&self->cells, column, next->cell, node, self->error)) {
            node->kind = FS_NODE_TEXT;
            node->count = 0;
            node->fault = fs_text_copy(self->arena, fs_text_of(self->error->message)).bytes;
        }
    }
    return true;
}

/* With no `layout`, the only column that is read is `value`. */
static bool read_headings(reader *self, const fs_layout *layout)
{
    const fs_sheet_row *row = self->header.row;
    self->column_count = row->cells[row->count - 1].column + 1;
    self->columns = fs_alloc(self->column_count * sizeof *self->columns);
    for (const fs_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        table_column *column = &self->columns[cell->column];
        if (layout &&
            !fs_column_resolve(layout, cell->text, self->arena, &column->target, self->error))
            return blame(self, row->line);
        bool is_ignored = cell->column == self->header.name_column ||
                          (!column->target.field && is_for_notes(cell->text));
        column->use = is_ignored ? IGNORED : READ;
        if (!layout && !is_ignored && !fs_cell_says(cell->text, "value")) {
            fs_error_set(self->error, "%.*s: unknown column; expected name, value or notes",
                         FS_QUOTE_ARGS(cell->text));
            return blame(self, row->line);
        }
    }
    return true;
}

static column_use use_of(const reader *self, const fs_cell *cell)
{
    return cell->column < self->column_count ? self->columns[cell->column].use : UNHEADED;
}

static void learn_notation(reader *self)
{
    self->cells.notation.separator = self->sheet.separator;
    const fs_sheet_row *end = self->sheet.rows + self->sheet.count;
    for (const fs_sheet_row *row = self->header.row + 1; row < end; row++) {
        for (const fs_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
            if (use_of(self, cell) != READ)
                continue;
            const fs_field *field = self->columns[cell->column].target.scalar;
            if (!field || field->type == FS_FIELD_INT)
                fs_notation_learn(&self->cells.notation, cell->text);
        }
    }
}

static bool is_digits(fs_text text, size_t least)
{
    return text.size >= least && text.size <= 3 && strspn(text.bytes, "0123456789") == text.size;
}

static bool check_cells(const reader *self, const fs_sheet_row *row)
{
    if (row->width == 1 && self->header.row->width > 1)
        return fs_fail(self->error,
                       "\"%.*s\" has no separator, so it may be no row; put # before it to skip "
                       "it, or a separator after it to keep it",
                       FS_QUOTE_ARGS(row->cells->text));
    if (row->lacks_line_end && row->width < self->column_count)
        return fs_fail(self->error,
                       "the file stops in this row, after %zu of its %zu cells, so it may be cut "
                       "short; if it is whole, end the line",
                       row->width, self->column_count);
    /* An unquoted 20,000 shifts the rest of its row, and blank cells at the end would hide that. */
    bool may_be_shifted = self->sheet.separator == ',' && row->width > self->header.row->width;
    for (const fs_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (may_be_shifted && cell > row->cells && cell[-1].column + 1 == cell->column &&
            is_digits(cell[-1].text, 1) && is_digits(cell->text, 3))
            return fs_fail(self->error,
                           "this row has more cells than there are headings; if %s,%s is one "
                           "number, write it without the comma",
                           cell[-1].text.bytes, cell->text.bytes);
        if (use_of(self, cell) == UNHEADED)
            return fs_fail(self->error,
                           "\"%.*s\" is in column %zu, which has no heading; quote a cell that "
                           "holds the separator, or head the column `notes`",
                           FS_QUOTE_ARGS(cell->text), cell->column + 1);
    }
    return true;
}

/* `name` is left absent for a row of nothing but notes. */
static bool read_name(const reader *self, const fs_sheet_row *row, fs_text *name)
{
    fs_text cell = fs_sheet_cell(row, self->header.name_column);
    *name = (fs_text){0};
    if (is_comment(cell) || (!cell.bytes && row->count == 1 && is_comment(row->cells->text)))
        return true;
    if (!check_cells(self, row))
        return false;
    if (fs_cell_is_error(cell))
        return fs_fail(self->error, "name: expected a name, got the failed formula %s", cell.bytes);
    if (fs_cell_is_total(cell))
        return fs_fail(self->error,
                       "name: \"%.*s\" looks like a row of sums; put # before it to skip the row, "
                       "or ' to keep it",
                       FS_QUOTE_ARGS(cell));
    for (size_t i = 0; !cell.bytes && i < row->count; i++)
        if (use_of(self, &row->cells[i]) == READ)
            return fs_fail(self->error, "name: expected a name in each row, or # to skip the row");
    *name = fs_cell_unguard(cell);
    return true;
}

static bool read_row(reader *self, const fs_sheet_row *row, fs_text name, fs_node *table)
{
    for (const fs_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        table_column *column = &self->columns[cell->column];
        if (column->use != READ)
            continue;
        /* An unknown column is one mistake, in the header, however many rows fill it. */
        bool is_known = column->target.field != NULL;
        add_entry(self, (entry){&column->target, cell->text,
                                is_known ? row->line : self->header.row->line});
        column->use = is_known ? READ : IGNORED;
    }
    fs_node *map = fs_node_add(self->arena, table, FS_NODE_MAP, name);
    map->line = row->line;
    return place_entries(self, map);
}

static bool read_setting(reader *self, const fs_sheet_row *row, fs_text name,
                         const fs_layout *layout)
{
    fs_column *column = fs_arena_alloc(self->arena, sizeof *column);
    if (fs_cell_says(name, "extends"))
        name = fs_text_of("extends");
    if (!fs_column_resolve(layout, name, self->arena, column, self->error))
        return blame(self, row->line);
    for (const fs_cell *cell = row->cells; cell < row->cells + row->count; cell++)
        if (use_of(self, cell) == READ)
            add_entry(self, (entry){column, cell->text, row->line});
    return true;
}

/* A title of `extends: arena`, in one cell or two, lets a table be a whole pack. */
static void read_titles(const reader *self, fs_node *document)
{
    for (const fs_sheet_row *row = self->sheet.rows; row < self->header.row; row++) {
        fs_text title = row->cells->text;
        size_t size = strcspn(title.bytes, ":");
        if (!fs_cell_says((fs_text){title.bytes, size}, "extends"))
            continue;
        size += size < title.size;
        fs_text base = fs_cell_trim((fs_text){title.bytes + size, title.size - size});
        fs_node *extends = fs_node_add(self->arena, document, FS_NODE_TEXT, fs_text_of("extends"));
        extends->text = base.size == 0 && row->count > 1 ? row->cells[1].text : base;
        extends->text = fs_text_copy(self->arena, extends->text);
        extends->line = row->line;
    }
}

/* `section` is a table or a group of the rules, or NULL for settings from any of them. */
static bool read_sheet(reader *self, fs_text text, const fs_field *section, fs_node *document)
{
    const fs_layout *layout = section ? section->nested() : fs_rules_layout();
    const fs_layout *row_layout = section && section->type == FS_FIELD_TABLE ? layout : NULL;
    if (!fs_sheet_read(text, self->path, fs_header_separator(text, self->path, row_layout),
                       SIZE_MAX, self->arena, &self->sheet, self->error) ||
        !fs_header_find(&self->sheet, self->path, row_layout, &self->header, self->error) ||
        !read_headings(self, row_layout))
        return false;
    learn_notation(self);
    read_titles(self, document);
    fs_node *map = document;
    if (section)
        map = fs_node_add(self->arena, document, FS_NODE_MAP, fs_text_of(section->name));
    const fs_sheet_row *end = self->sheet.rows + self->sheet.count;
    for (const fs_sheet_row *row = self->header.row + 1; row < end; row++) {
        fs_text name;
        if (!read_name(self, row, &name)) {
            blame(self, row->line);
            fs_problems_add_unread(self->problems, self->path, self->error);
        }
        if (name.bytes &&
            !(row_layout ? read_row(self, row, name, map) : read_setting(self, row, name, layout)))
            return false;
    }
    return place_entries(self, map);
}

static bool find_section(const char *path, const fs_field **section, fs_error *error)
{
    const fs_layout *rules = fs_rules_layout();
    const char *name = fs_file_name(path);
    fs_text stem = {name, strlen(name) - strlen(".csv")};
    *section = fs_column_field(rules, stem);
    if (*section ? (*section)->type == FS_FIELD_TABLE || (*section)->type == FS_FIELD_GROUP
                 : fs_cell_says(stem, "settings") || fs_cell_says(stem, "pack"))
        return true;
    fs_error_set(error, "%s: expected a file named after what it holds, one of settings", path);
    for (size_t i = 0; i < rules->field_count; i++)
        if (rules->fields[i].nested)
            fs_error_append(error, ", %s", rules->fields[i].name);
    return false;
}

bool fs_table_read_file(const char *path, fs_arena *arena, fs_node *document, fs_problems *problems,
                        fs_error *error)
{
    reader self = {
        .problems = problems, .path = path, .cells.arena = arena, .arena = arena, .error = error};
    const fs_field *section;
    fs_buffer text = {0};
    *document = (fs_node){.kind = FS_NODE_MAP, .file = path, .line = 1};
    bool ok = find_section(path, &section, error) && fs_file_read_text(path, &text, error) &&
              read_sheet(&self, (fs_text){(const char *)text.data, text.size}, section, document);
    fs_buffer_free(&text);
    fs_sheet_free(&self.sheet);
    free(self.columns);
    free(self.entries);
    return ok;
}
