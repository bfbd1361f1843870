#include "rules/rules.h"

#include <assert.h>
#include <stdlib.h>

#include "rules/checks.h"
#include "rules/clip_names.h"
#include "rules/model_checks.h"

enum { ROWS_LISTED_MAX = 12 };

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
    return fs_rules_find_in(rows.items, rows.count, field->nested()->size, name);
}

const void *fs_rules_find_in(const void *rows, size_t count, size_t row_size, fs_text name)
{
    return count ? bsearch(&name, rows, count, row_size, compare_name_to_row) : NULL;
}

const void *fs_rules_latest(const fs_rules *rules, const char *table, const fs_row *row)
{
    const fs_row *latest = row->rules == rules ? row : fs_rules_row(rules, table, row->name);
    return latest ? latest : row;
}

const fs_form *fs_rules_form(const fs_rules *rules, fs_text name)
{
    return FS_FIND(rules->forms, name);
}

const fs_map *fs_rules_map(const fs_rules *rules, fs_text name)
{
    return FS_FIND(rules->maps, name);
}

bool fs_rules_refuse_row(const fs_rules *rules, const char *table, fs_text name, fs_error *error)
{
    const fs_field *field = table_named(table);
    fs_list rows = fs_field_list(field, rules);
    fs_error_set(error, "\"%.*s\" is not in %s%s", FS_QUOTE_ARGS(name), table,
                 rows.count ? "; expected one of " : ", which has no rows");
    for (size_t i = 0; i < rows.count && i < ROWS_LISTED_MAX; i++) {
        const fs_row *row = fs_list_item(rows, field->nested(), i);
        fs_error_append(error, "%s%.*s", i ? ", " : "", FS_TEXT_ARGS(row->name));
    }
    if (rows.count > ROWS_LISTED_MAX)
        fs_error_append(error, ", ...");
    return false;
}
