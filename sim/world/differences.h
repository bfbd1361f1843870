/* Which fields two worlds disagree on. */
#ifndef FS_WORLD_DIFFERENCES_H
#define FS_WORLD_DIFFERENCES_H

#include "world/world.h"

typedef struct fs_difference {
    const fs_layout *layout; /* Of the counters, or of a pool. */
    int32_t id;              /* These two are 0 for the counters. */
    int32_t entity;
    /* NULL if only one world has the row. Its value is then "present", and the other's "absent". */
    const fs_field *field;
    fs_phrase values[2];
} fs_difference;

/* The visible fields are those of gameplay that some player may learn. */
typedef enum fs_compared { FS_GAMEPLAY_FIELDS, FS_ALL_FIELDS, FS_VISIBLE_FIELDS } fs_compared;

/* Returns how many there are, and fills in the first `listed_max`, in the order of state.def. */
size_t fs_differences_find(const fs_world *a, const fs_world *b, fs_compared compared,
                           fs_difference *listed, size_t listed_max);

#endif
