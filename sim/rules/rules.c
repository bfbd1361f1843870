#include "rules/rules.h"

#include <assert.h>
#include <stdlib.h>

#include "space/walls.h"

enum { ROWS_LISTED_MAX = 12 };

static bool check_box(const void *value, fs_error *error)
{
    const fs_box *box = value;
    if (box->min_x >= box->max_x)
        return fs_fail(error, "expected min_x to be less than max_x");
    if (box->min_z >= box->max_z)
        return fs_fail(error, "expected min_z to be less than max_z");
    return true;
}

static bool check_map(const void *value, fs_error *error)
{
    const fs_map *map = value;
    for (size_t i = 0; i < map->spawn_points.count; i++) {
        const fs_spawn_point *spawn = &map->spawn_points.items[i];
        fs_point point = {spawn->x, spawn->z};
        if (!fs_box_contains(&map->bounds, point) || fs_wall_between(map, point, point))
            return fs_fail(error, "expected spawn_points[%zu] within the bounds and in no wall", i);
    }
    fs_point middle = fs_box_middle(&map->bounds);
    if (map->spawn_points.count == 0 && fs_wall_between(map, middle, middle))
        return fs_fail(error, "expected spawn_points, because the middle of the map is in a wall");
    return true;
}

#define FIELD FS_DESCRIBE
#define NESTED(kind, type, member, key, ...)                                                       \
    FS_DESCRIBE_NESTED(kind, member, key, fs_##type##_layout, __VA_ARGS__)
#define STRUCT(type, checker, ...)                                                                 \
    FS_DEFINE_LAYOUT(fs_##type##_layout, fs_##type, (.name = #type, .check = checker), __VA_ARGS__);
#define ROW STRUCT
#include "rules/rules.def"

static int compare_name_to_row(const void *name, const void *row)
{
    return fs_text_compare(*(const fs_text *)name, ((const fs_row *)row)->name);
}

static const void *find_row(const void *rows, size_t count, size_t row_size, fs_text name)
{
    return count ? bsearch(&name, rows, count, row_size, compare_name_to_row) : NULL;
}

static const fs_field *table_named(const char *table)
{
    const fs_field *field = fs_layout_find(fs_rules_layout(), fs_text_of(table));
    assert(field && field->type == FS_FIELD_TABLE);
    return field;
}

const fs_row *fs_rules_row(const fs_rules *rules, const char *table, fs_text name)
{
    const fs_field *field = table_named(table);
    fs_list rows = fs_field_list(field, rules);
    return find_row(rows.items, rows.count, field->nested()->size, name);
}

const fs_form *fs_rules_form(const fs_rules *rules, fs_text name)
{
    return find_row(rules->forms.items, rules->forms.count, sizeof(fs_form), name);
}

const fs_map *fs_rules_map(const fs_rules *rules, fs_text name)
{
    return find_row(rules->maps.items, rules->maps.count, sizeof(fs_map), name);
}

bool fs_rules_refuse_row(const fs_rules *rules, const char *table, fs_text name, fs_error *error)
{
    const fs_field *field = table_named(table);
    fs_list rows = fs_field_list(field, rules);
    fs_error_set(error, "\"%.*s\" is not in %s; expected one of ", FS_QUOTE_ARGS(name), table);
    for (size_t i = 0; i < rows.count && i < ROWS_LISTED_MAX; i++) {
        const fs_row *row = fs_list_item(rows, field->nested(), i);
        fs_error_append(error, "%s%.*s", i ? ", " : "", FS_TEXT_ARGS(row->name));
    }
    if (rows.count > ROWS_LISTED_MAX)
        fs_error_append(error, ", ...");
    return false;
}
