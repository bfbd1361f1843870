#include "store/rule_plan.h"

#include "rules/rules.h"

static void plan_columns(fs_arena *arena, fs_rule_table *table, const fs_layout *layout,
                         const fs_rule_column *group, fs_rule_column ***tail);

static fs_rule_table *plan_nested(fs_arena *arena, fs_rule_table *parent,
                                  const fs_rule_column *list)
{
    fs_rule_table *table = fs_arena_alloc(arena, sizeof *table);
    table->has_owner = parent->key != NULL;
    table->name =
        table->has_owner ? fs_string_join(arena, parent->name, "_", list->name) : list->name;
    table->layout = list->field->nested();
    table->key = list->field->type == FS_FIELD_TABLE ? "name" : "position";
    table->next = parent->next;
    parent->next = table;
    fs_rule_column **tail = &table->columns;
    plan_columns(arena, table, table->layout, NULL, &tail);
    return table;
}

static void plan_columns(fs_arena *arena, fs_rule_table *table, const fs_layout *layout,
                         const fs_rule_column *group, fs_rule_column ***tail)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fs_rule_column *column = fs_arena_alloc(arena, sizeof *column);
        column->field = field;
        column->name = group ? fs_string_join(arena, group->name, "_", field->name) : field->name;
        column->path = group ? fs_string_join(arena, group->path, ".", field->name) : field->name;
        column->group_offset = group ? group->group_offset + group->field->offset : 0;
        if (field->type == FS_FIELD_GROUP) {
            plan_columns(arena, table, field->nested(), column, tail);
            continue;
        }
        if (fs_field_is_list(field))
            column->nested = plan_nested(arena, table, column);
        **tail = column;
        *tail = &column->next;
    }
}

fs_rule_table *fs_rule_plan(fs_arena *arena)
{
    fs_rule_table *settings = fs_arena_alloc(arena, sizeof *settings);
    settings->name = "settings";
    settings->layout = fs_rules_layout();
    fs_rule_column **tail = &settings->columns;
    plan_columns(arena, settings, settings->layout, NULL, &tail);
    return settings;
}
