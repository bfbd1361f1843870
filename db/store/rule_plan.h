/* How rules.def maps onto SQL tables, with a column for each field. */
#ifndef FS_STORE_RULE_PLAN_H
#define FS_STORE_RULE_PLAN_H

#include "schema/field.h"

/* A field of a row, perhaps inside groups. */
typedef struct fs_rule_column {
    const char *name; /* attack_damage */
    const char *path; /* attack.damage */
    const fs_field *field;
    size_t group_offset;          /* From the row to the struct that holds the field. */
    struct fs_rule_table *nested; /* A list is no column, but a table of its own. */
    struct fs_rule_column *next;
} fs_rule_column;

/* Each table starts with `revision`. A list inside a row then has `owner`, the key of that row.
 * Then comes `key`: `name` for named rows, `position` for a list, and nothing for the settings. */
typedef struct fs_rule_table {
    const char *name;
    const fs_layout *layout;
    bool has_owner;
    const char *key;
    fs_rule_column *columns;
    struct sqlite3_stmt *statement; /* For whoever is using the plan. */
    struct fs_rule_table *next;     /* All tables are in one chain. */
} fs_rule_table;

/* Returns the table `settings`, which is the first of the chain and the root of the rules. */
fs_rule_table *fs_rule_plan(fs_arena *arena);

#endif
