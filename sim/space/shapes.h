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

/* Inside a shape, or the limit that keeps a target out. The last two are a rect's. */
typedef enum fs_coverage {
    FS_COVERED,
    FS_TOO_FAR,
    FS_OFF_ANGLE,
    FS_BEHIND,
    FS_TOO_WIDE
} fs_coverage;

fs_area fs_area_of(const fs_attack_style *style, fs_point origin, int32_t facing);
fs_coverage fs_area_coverage(const fs_area *area, fs_point target, int32_t body_radius_mm);
/* Nothing that it covers is further from its origin, on either axis. */
int64_t fs_area_reach_mm(const fs_area *area, int32_t body_radius_mm);

#endif
