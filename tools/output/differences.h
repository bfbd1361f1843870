/* Prints the fields that two worlds disagree on. */
#ifndef FS_OUTPUT_DIFFERENCES_H
#define FS_OUTPUT_DIFFERENCES_H

#include "output/json.h"
#include "world/differences.h"

typedef struct fs_difference_list {
    const fs_difference *items;
    size_t listed_max; /* The length of `items`. */
    size_t count;      /* As fs_differences_find returned it, so it may be more. */
    /* What to call the two worlds, such as "stored" and "replayed". They are keys in JSON. */
    const char *sides[2];
    const fs_world *names; /* Where text finds the entities' names. It may be NULL. */
} fs_difference_list;

/* An indented line each, and one that counts those left out. */
void fs_differences_print(const fs_difference_list *list, FILE *out);

/* An array of {row, id, entity, field, <side>, <side>}. For a row that only one world has, the
 * field is "present". */
json_t *fs_differences_json(const fs_difference_list *list);

#endif
