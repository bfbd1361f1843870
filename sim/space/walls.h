/* Points against a map's boxes. A box includes its edges. */
#ifndef FS_SPACE_WALLS_H
#define FS_SPACE_WALLS_H

#include "rules/rules.h"

typedef struct fs_point {
    int32_t x;
    int32_t z;
} fs_point;

bool fs_box_contains(const fs_box *box, fs_point point);
fs_point fs_box_middle(const fs_box *box);

/* Whether the straight line from one point to the other touches a wall. */
bool fs_wall_between(const fs_map *map, fs_point from, fs_point to);

static inline int64_t fs_distance_squared(fs_point a, fs_point b)
{
    int64_t dx = (int64_t)b.x - a.x;
    int64_t dz = (int64_t)b.z - a.z;
    return dx * dx + dz * dz;
}

#endif
