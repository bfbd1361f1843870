/* The rules of rules.def. They never change once built, so any number of worlds can share them. */
#ifndef FS_RULES_RULES_H
#define FS_RULES_RULES_H

#include "schema/choices.h"
#include "schema/field.h"

#define FIELD FS_DECLARE
#define NESTED(kind, type, member, ...) FS_CTYPE_##kind(fs_##type) member;
#define STRUCT(type, check, ...)                                                                   \
    typedef struct fs_##type {                                                                     \
        __VA_ARGS__                                                                                \
    } fs_##type;                                                                                   \
    const fs_layout *fs_##type##_layout(void);
#define ROW(type, check, ...) STRUCT(type, check, fs_row row; __VA_ARGS__)
#include "rules/rules.def"

/* A length that the rules leave out. */
enum { FS_UNSET = -1 };

/* The name of a row, or empty for NULL. */
#define FS_NAME_OF(pointer) ((pointer) ? (pointer)->row.name : (fs_text){0})

/* These give NULL if there is no such row. */
#define FS_FIND(table, name)                                                                       \
    fs_rules_find_in((table).items, (table).count, sizeof *(table).items, name)
const void *fs_rules_find_in(const void *rows, size_t count, size_t row_size, fs_text name);
const fs_row *fs_rules_row(const fs_rules *rules, const char *table, fs_text name);
const fs_form *fs_rules_form(const fs_rules *rules, fs_text name);
const fs_map *fs_rules_map(const fs_rules *rules, fs_text name);

/* The row of the same name in `rules`; or if they have none, the row itself. */
const void *fs_rules_latest(const fs_rules *rules, const char *table, const fs_row *row);

/* Fails with a message that lists the rows that the table does have. */
bool fs_rules_refuse_row(const fs_rules *rules, const char *table, fs_text name, fs_error *error);

#endif
