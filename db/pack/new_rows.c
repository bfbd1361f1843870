#include "pack/new_rows.h"

#include "data/spelling.h"
#include "rules/rules.h"

static bool names_row(const fs_layout *layout, const fs_node *map, const char *table, fs_text row)
{
    for (size_t i = 0; map->kind == FS_NODE_MAP && i < map->count; i++) {
        const fs_node *value = &map->children[i];
        const fs_field *field = fs_layout_find(layout, value->key);
        if (!field)
            continue;
        if (field->refers_to && strcmp(field->refers_to, table) == 0 &&
            fs_text_compare(value->text, row) == 0)
            return true;
        if (field->type == FS_FIELD_GROUP && names_row(field->nested(), value, table, row))
            return true;
        for (size_t item = 0; fs_field_is_list(field) && item < value->count; item++)
            if (names_row(field->nested(), &value->children[item], table, row))
                return true;
    }
    return false;
}

/* NULL if it has none. */
static const fs_node *table_in(const fs_node *document, const fs_field *field)
{
    const fs_node *table = fs_node_find(document, fs_text_of(field->name));
    return field->type == FS_FIELD_TABLE && table && table->kind == FS_NODE_MAP ? table : NULL;
}

static bool is_new(const fs_node *row, const fs_node *old_table)
{
    return row->file && strcmp(row->file, FS_SETTINGS_FILE) == 0 &&
           !(old_table && fs_node_find(old_table, row->key));
}

static bool report(const fs_node *row, const char *table, const fs_node *old_table,
                   fs_problems *warnings)
{
    fs_spelling spelling = fs_spelling_of(row->key);
    for (size_t i = 0; old_table && i < old_table->count; i++)
        fs_spelling_consider(&spelling, old_table->children[i].key);
    fs_error what;
    fs_error_set(&what, row->kind == FS_NODE_NULL ? "there is no such row to remove"
                                                  : "this is a new row, which no rule names");
    fs_spelling_append(&spelling, &what);
    const fs_path in_table = {.key = fs_text_of(table)};
    fs_problems_add(warnings, row, &(fs_path){.parent = &in_table, .key = row->key}, &what);
    return spelling.meant.bytes != NULL;
}

bool fs_new_rows_report(const fs_node *before, const fs_node *after, fs_problems *warnings)
{
    const fs_layout *layout = fs_rules_layout();
    bool has_misspelling = false;
    for (const fs_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        const fs_node *table = table_in(after, field);
        const fs_node *old_table = table_in(before, field);
        for (size_t i = 0; table && i < table->count; i++) {
            const fs_node *row = &table->children[i];
            if (is_new(row, old_table) && !names_row(layout, after, field->name, row->key))
                has_misspelling |= report(row, field->name, old_table, warnings);
        }
    }
    return has_misspelling;
}
