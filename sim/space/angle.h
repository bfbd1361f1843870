/* Directions on the ground plane, in integers. */
#ifndef FS_SPACE_ANGLE_H
#define FS_SPACE_ANGLE_H

#include <stdint.h>

enum {
    FS_UNIT = 1 << 30,
    /* No component of a direction is further than this from the true value. */
    FS_UNIT_ERROR_MAX = 4,
};

/* A unit vector, scaled by FS_UNIT. It is exact on the axes, and symmetric about the diagonals. */
typedef struct fs_direction {
    int64_t x;
    int64_t z;
} fs_direction;

/* `angle` is in hundredths of a degree: 0 is +Z and 9000 is +X. */
fs_direction fs_direction_of(int32_t angle);
/* The direction of half of `angle`, so that the edges of a sector need no rounding. */
fs_direction fs_direction_of_half(int32_t angle);

/* The nearest angle to that of an offset, which must not be zero. Both parts are below 2^31. */
int32_t fs_angle_of(int64_t dx, int64_t dz);
/* The length of such an offset, to the nearest whole number. */
int64_t fs_length_of(int64_t dx, int64_t dz);

#endif
