#include "pack/cell_value.h"

#include <strings.h>

#include "pack/cell_text.h"
#include "pack/sheet.h"
#include "pack/yaml_reader.h"

static bool ends_with(fs_text text, const char *end)
{
    size_t size = strlen(end);
    return text.size > size && strncasecmp(text.bytes + text.size - size, end, size) == 0;
}

/* Only the unit that the field's name gives: "400 ms" for cast_ms, but never "0.4 s". */
static fs_text without_unit(const fs_field *field, fs_text cell)
{
    static const char *const units[][2] = {
        {"_ms", "ms"}, {"_mm", "mm"}, {"_mm_per_s", "mm/s"}, {"_percent", "%"}};
    for (size_t i = 0; i < FS_COUNT(units); i++)
        if (ends_with(fs_text_of(field->name), units[i][0]) && ends_with(cell, units[i][1]))
            return fs_cell_trim((fs_text){cell.bytes, cell.size - strlen(units[i][1])});
    return cell;
}

static void read_scalar(const fs_cell_reader *self, const fs_field *field, fs_text cell,
                        fs_node *value)
{
    /* Excel writes TRUE and FALSE in its own language. */
    static const char *const yes[] = {"y", "wahr", "vrai", "verdadero", "是", NULL};
    static const char *const no[] = {"n", "falsch", "faux", "falso", "否", NULL};
    value->kind = FS_NODE_TEXT;
    value->text = cell = fs_cell_unguard(cell);
    /* `extends` is no field, and its path has to end in a NUL. */
    if (!field)
        value->text = fs_text_copy(self->arena, cell);
    if (!field || fs_field_is_text(field) || field->is_fraction)
        return;
    if (field->type == FS_FIELD_ENUM) {
        for (const char *const *choice = field->choices; *choice; choice++)
            if (fs_cell_says(cell, *choice))
                value->text = fs_text_of(*choice);
    } else if (fs_cell_number(without_unit(field, cell), &self->notation, &value->number)) {
        value->kind = FS_NODE_NUMBER;
    } else if (field->type == FS_FIELD_BOOL && fs_cell_says_any(cell, yes)) {
        value->text = fs_text_of("true");
    } else if (field->type == FS_FIELD_BOOL && fs_cell_says_any(cell, no)) {
        value->text = fs_text_of("false");
    }
}

static bool count_inner_value(fs_cell_reader *self, fs_error *error)
{
    return ++self->inner_values <= FS_SHEET_CELLS_MAX ||
           fs_fail(error, "more than 2,000,000 values");
}

static bool read_items(fs_cell_reader *self, const fs_field *field, fs_text cell, fs_node *list,
                       fs_error *error)
{
    list->kind = FS_NODE_LIST;
    for (size_t start = 0, end = 0; end <= cell.size; end++) {
        if (end < cell.size && cell.bytes[end] != ',' && cell.bytes[end] != ';')
            continue;
        fs_text item = fs_cell_trim((fs_text){cell.bytes + start, end - start});
        start = end + 1;
        if (item.size == 0)
            continue;
        if (!count_inner_value(self, error))
            return false;
        read_scalar(self, field, item, fs_node_add(self->arena, list, FS_NODE_TEXT, (fs_text){0}));
    }
    return true;
}

static bool place_at(fs_cell_reader *self, fs_node *node, const fs_node *cell, fs_error *error)
{
    node->file = cell->file;
    node->line = cell->line;
    for (size_t i = 0; i < node->count; i++)
        if (!count_inner_value(self, error) || !place_at(self, &node->children[i], cell, error))
            return false;
    return true;
}

static bool read_yaml(fs_cell_reader *self, fs_text cell, fs_node *value, fs_error *error)
{
    fs_node read;
    if (!fs_yaml_read((fs_bytes){(const uint8_t *)cell.bytes, cell.size}, "the cell's YAML",
                      self->arena, &read, error) ||
        !place_at(self, &read, value, error))
        return false;
    read.key = value->key;
    *value = read;
    return true;
}

bool fs_cell_read(fs_cell_reader *self, const fs_column *column, fs_text cell, fs_node *value,
                  fs_error *error)
{
    if (fs_cell_is_error(cell))
        return fs_fail(error, "expected a value, got the failed formula %.*s", FS_QUOTE_ARGS(cell));
    if (fs_text_is(cell, "null") || fs_text_is(cell, "NULL")) {
        value->kind = FS_NODE_NULL;
        return true;
    }
    const fs_field *field = column->field;
    bool is_whole_list =
        field && field->type == FS_FIELD_LIST && column->steps[column->step_count - 1].item == 0;
    bool has_bracket = cell.bytes[0] == '[' || cell.bytes[0] == '{';
    /* Where text may stand for a struct of one field, a bracket may be a part of that text. */
    bool may_be_text = field && column->scalar && fs_field_is_text(column->scalar) &&
                       field->type != FS_FIELD_TABLE && !is_whole_list && !fs_text_is(cell, "{}");
    if (field && field->nested && has_bracket && !may_be_text)
        return read_yaml(self, cell, value, error);
    if (is_whole_list && column->scalar)
        return read_items(self, column->scalar, cell, value, error);
    read_scalar(self, column->scalar, cell, value);
    return true;
}
