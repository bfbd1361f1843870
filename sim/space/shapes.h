/* The three attack shapes, on the ground plane. Edges count. */
#ifndef FS_SPACE_SHAPES_H
#define FS_SPACE_SHAPES_H

#include "space/angle.h"
#include "space/walls.h"

/* An attack's shape, placed in the world. */
typedef struct fs_area {
    const fs_attack_style *style;
    fs_point origin;
    fs_direction forward;    /* Of a rect. */
    fs_direction first_edge; /* Of a sector: the edge at the lower angle. */
    fs_direction last_edge;
} fs_area;

fs_area fs_area_of(const fs_attack_style *style, fs_point origin, int32_t facing);
bool fs_area_covers(const fs_area *area, fs_point target, int32_t body_radius_mm);

#endif
