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
bool fs_segment_touches(const fs_box *box, fs_point from, fs_point to);

/* The map's first wall that the straight line from one point to the other touches, or NULL. */
const fs_box *fs_wall_between(const fs_map *map, fs_point from, fs_point to);

/* Within the bounds, and in no wall. */
bool fs_is_open_ground(const fs_map *map, fs_point point);

static inline bool fs_is_same_point(fs_point a, fs_point b)
{
    return a.x == b.x && a.z == b.z;
}

static inline int64_t fs_distance_squared(fs_point a, fs_point b)
{
    int64_t dx = (int64_t)b.x - a.x;
    int64_t dz = (int64_t)b.z - a.z;
    return dx * dx + dz * dz;
}

/* The greater of the distances along the two axes. */
static inline int64_t fs_axis_distance(fs_point a, fs_point b)
{
    int64_t dx = a.x < b.x ? (int64_t)b.x - a.x : (int64_t)a.x - b.x;
    int64_t dz = a.z < b.z ? (int64_t)b.z - a.z : (int64_t)a.z - b.z;
    return dx > dz ? dx : dz;
}

static inline bool fs_is_within(fs_point a, fs_point b, int64_t distance_mm)
{
    return fs_distance_squared(a, b) <= distance_mm * distance_mm;
}

#endif
