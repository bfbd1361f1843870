/* Names that must be rows', which can be checked only when all tables are bound. */
#ifndef FS_DATA_REFERENCES_H
#define FS_DATA_REFERENCES_H

#include "data/problems.h"
#include "rules/rules.h"

/* Zero-initialise it. */
typedef struct fs_references {
    struct fs_reference *items;
    size_t count;
    size_t capacity;
    fs_arena paths;
} fs_references;

/* `name` must last until the check. */
void fs_references_note(fs_references *references, const char *table, fs_text name,
                        const fs_node *node, const fs_path *path);
/* For a table that could not be bound, and whose rows are therefore unknown. */
void fs_references_excuse(fs_references *references, const char *table);
void fs_references_check(fs_references *references, const fs_rules *rules, fs_problems *problems);
void fs_references_free(fs_references *references);

#endif
