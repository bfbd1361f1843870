/* Finds the field that a heading such as "Effects.1.Apply status" names. */
#ifndef FS_PACK_COLUMN_H
#define FS_PACK_COLUMN_H

#include "schema/field.h"

enum { FS_COLUMN_STEPS_MAX = 12 };

/* Into a map by `key`, or into a list by `item`, which counts from 1. */
typedef struct fs_column_step {
    fs_text key;
    uint32_t item;
} fs_column_step;

typedef struct fs_column {
    fs_text heading;
    const fs_column_step *steps;
    size_t step_count;
    /* NULL if the last step names no field. For a list's item or a table's row, it is the list. */
    const fs_field *field;
    /* The field that a plain value is for: `field`, or the only one inside it. May be NULL. */
    const fs_field *scalar;
} fs_column;

/* In any case and spacing. NULL if there is none. */
const fs_field *fs_column_field(const fs_layout *layout, fs_text word);

/* An unknown field is no error here, so that it is reported as one in YAML is. */
bool fs_column_resolve(const fs_layout *layout, fs_text heading, fs_arena *arena, fs_column *column,
                       fs_error *error);

/* How many first steps the two have in common. */
size_t fs_column_shared_steps(const fs_column *a, const fs_column *b);
int fs_column_compare(const fs_column *a, const fs_column *b);

#endif
