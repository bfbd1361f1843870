#include "space/walls.h"

bool fs_box_contains(const fs_box *box, fs_point point)
{
    return point.x >= box->min_x && point.x <= box->max_x && point.z >= box->min_z &&
           point.z <= box->max_z;
}

fs_point fs_box_middle(const fs_box *box)
{
    return (fs_point){(box->min_x + box->max_x) / 2, (box->min_z + box->max_z) / 2};
}

/* -1, 0 or 1, by which side of the line the corner is on. */
static int side_of_line(fs_point from, fs_point to, int64_t corner_x, int64_t corner_z)
{
    int64_t cross = (to.x - from.x) * (corner_z - from.z) - (to.z - from.z) * (corner_x - from.x);
    return (cross > 0) - (cross < 0);
}

/* They touch unless an axis, or the segment's own line, separates them. */
bool fs_segment_touches(const fs_box *box, fs_point from, fs_point to)
{
    if ((from.x < box->min_x && to.x < box->min_x) || (from.x > box->max_x && to.x > box->max_x) ||
        (from.z < box->min_z && to.z < box->min_z) || (from.z > box->max_z && to.z > box->max_z))
        return false;
    int sides = side_of_line(from, to, box->min_x, box->min_z) +
                side_of_line(from, to, box->min_x, box->max_z) +
                side_of_line(from, to, box->max_x, box->min_z) +
                side_of_line(from, to, box->max_x, box->max_z);
    return sides != 4 && sides != -4;
}

const fs_box *fs_wall_between(const fs_map *map, fs_point from, fs_point to)
{
    for (size_t i = 0; i < map->walls.count; i++)
        if (fs_segment_touches(&map->walls.items[i], from, to))
            return &map->walls.items[i];
    return NULL;
}

bool fs_is_open_ground(const fs_map *map, fs_point point)
{
    return fs_box_contains(&map->bounds, point) && !fs_wall_between(map, point, point);
}
