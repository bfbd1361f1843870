#include "pack/export.h"

#include "data/unbind.h"
#include "pack/export_folder.h"

/* A map's thousands of walls would make no usable row of columns. */
enum { COLUMN_ITEMS_MAX = 64 };

static void add_child(fs_arena *arena, fs_node *map, const fs_node *child)
{
    *fs_node_add(arena, map, child->kind, child->key) = *child;
}

static bool suits_columns(const fs_field *field)
{
    if (!field->nested)
        return true;
    if (field->type == FS_FIELD_TABLE || field->max > COLUMN_ITEMS_MAX)
        return false;
    const fs_layout *layout = field->nested();
    for (size_t i = 0; i < layout->field_count; i++)
        if (!suits_columns(&layout->fields[i]))
            return false;
    return true;
}

/* Takes from the rows what does not suit columns, and gives that as a table of its own. */
static fs_node split_off_long_lists(fs_node *table, const fs_layout *layout, fs_arena *arena)
{
    fs_node rest = {.kind = FS_NODE_MAP, .key = table->key};
    for (size_t i = 0; i < table->count; i++) {
        fs_node *row = &table->children[i];
        fs_node taken = {.kind = FS_NODE_MAP, .key = row->key};
        size_t kept = 0;
        for (size_t j = 0; j < row->count; j++) {
            if (suits_columns(fs_layout_find(layout, row->children[j].key)))
                row->children[kept++] = row->children[j];
            else
                add_child(arena, &taken, &row->children[j]);
        }
        row->count = kept;
        if (taken.count > 0)
            add_child(arena, &rest, &taken);
    }
    return rest;
}

/* A section shows its numbers even at their fallbacks, since they are what gets tuned. */
static fs_node section_of(const fs_field *section, const fs_rules *rules, const fs_node *changed,
                          fs_arena *arena)
{
    fs_node all = fs_unbind(section->nested(), fs_field_in(section, rules), FS_EVERY_FIELD, arena);
    fs_node shown = {.kind = FS_NODE_MAP, .key = fs_text_of(section->name)};
    for (size_t i = 0; i < all.count; i++) {
        const fs_node *field = &all.children[i];
        const fs_node *given = changed ? fs_node_find(changed, field->key) : NULL;
        if (given || field->kind == FS_NODE_NUMBER || field->kind == FS_NODE_BOOL)
            add_child(arena, &shown, given ? given : field);
    }
    return shown;
}

static fs_export_file yaml_file_of(const fs_node *table, fs_arena *arena)
{
    fs_export_file file = {.name = fs_string_join(arena, table->key.bytes, ".yaml", ""),
                           .content.kind = FS_NODE_MAP};
    add_child(arena, &file.content, table);
    return file;
}

bool fs_pack_export(const fs_rules *rules, const char *folder, bool is_csv, fs_error *error)
{
    const fs_layout *layout = fs_rules_layout();
    fs_arena arena = {0};
    fs_node changed = fs_unbind(layout, rules, FS_WITHOUT_FALLBACKS, &arena);
    fs_export_file *files = fs_arena_alloc(&arena, (2 * layout->field_count + 1) * sizeof *files);
    files[0] = (fs_export_file){.name = FS_EXPORT_MAIN_FILE, .content.kind = FS_NODE_MAP};
    size_t count = 1;
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fs_node *given = fs_node_find(&changed, fs_text_of(field->name));
        if (field->type == FS_FIELD_GROUP) {
            fs_node section = section_of(field, rules, given, &arena);
            add_child(&arena, &files[0].content, &section);
        } else if (given && field->type != FS_FIELD_TABLE) {
            add_child(&arena, &files[0].content, given);
        } else if (given && !is_csv) {
            files[count++] = yaml_file_of(given, &arena);
        } else if (given) {
            fs_node rest = split_off_long_lists(given, field->nested(), &arena);
            files[count++] = (fs_export_file){fs_string_join(&arena, field->name, ".csv", ""),
                                              *given, field->nested()};
            if (rest.count > 0)
                files[count++] = yaml_file_of(&rest, &arena);
        }
    }
    bool ok = fs_export_folder_write(folder, files, count, error);
    fs_arena_free(&arena);
    return ok;
}
