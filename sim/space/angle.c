#include "space/angle.h"

#include <stdbool.h>
#include <stddef.h>

#include "schema/limits.h"

/* In halves of a hundredth of a degree. */
enum { TURN = 2 * FS_ANGLE_FULL, QUARTER = TURN / 4 };

/* Pi / 2, scaled by 2^40. */
#define HALF_PI UINT64_C(1727108826179)

/* The sine of 0 to QUARTER, by its Taylor series up to the 15th power. */
static inline int64_t quarter_sine(uint32_t angle)
{
    if (angle == QUARTER)
        return FS_UNIT;
    uint64_t radians = (angle * HALF_PI / QUARTER + 512) / 1024;
    uint64_t squared = (radians * radians + FS_UNIT / 2) / FS_UNIT;
    uint64_t series = FS_UNIT;
    /* Unrolled, its divisors are constants, which need no division. */
#pragma GCC unroll 7
    for (uint64_t power = 15; power > 1; power -= 2)
        series = FS_UNIT - (squared * series + FS_UNIT / 2 * power * (power - 1)) /
                               (FS_UNIT * power * (power - 1));
    uint64_t sine = (radians * series + FS_UNIT / 2) / FS_UNIT;
    return sine < FS_UNIT ? (int64_t)sine : FS_UNIT;
}

fs_direction fs_direction_of_half(int32_t angle)
{
    angle = (angle % TURN + TURN) % TURN;
    int64_t sine = quarter_sine((uint32_t)angle % QUARTER);
    int64_t cosine = quarter_sine(QUARTER - (uint32_t)angle % QUARTER);
    switch (angle / QUARTER) {
    case 0:
        return (fs_direction){sine, cosine};
    case 1:
        return (fs_direction){cosine, -sine};
    case 2:
        return (fs_direction){-sine, -cosine};
    default:
        return (fs_direction){-cosine, sine};
    }
}

fs_direction fs_direction_of(int32_t angle)
{
    return fs_direction_of_half(2 * angle);
}

/* The arc tangent of small / large, nearly always to the nearest angle, by a fitted polynomial. */
static int32_t estimate_in_octant(int64_t small, int64_t large)
{
    enum { ONE = 65536 };
    static const int64_t coefficients[] = {7823447, -31966898, 67641796, -124025355, 375443304};
    int64_t ratio = small * ONE / large;
    int64_t squared = ratio * ratio / ONE;
    int64_t sum = 0;
    for (size_t i = 0; i < sizeof coefficients / sizeof *coefficients; i++)
        sum = sum * squared / ONE + coefficients[i];
    return (int32_t)((sum * ratio / ONE + ONE / 2) / ONE);
}

static bool is_past_boundary(int64_t across, int64_t along, int32_t angle)
{
    fs_direction boundary = fs_direction_of_half(2 * angle + 1);
    return across * boundary.z > along * boundary.x;
}

int32_t fs_angle_of(int64_t dx, int64_t dz)
{
    enum { RIGHT_ANGLE = FS_ANGLE_FULL / 4 };
    int64_t across = dx < 0 ? -dx : dx;
    int64_t along = dz < 0 ? -dz : dz;
    /* In the first quadrant, find the first angle whose upper boundary the offset is not past. */
    int32_t low = across == 0      ? 0
                  : across < along ? estimate_in_octant(across, along)
                                   : RIGHT_ANGLE - estimate_in_octant(along, across);
    while (low < RIGHT_ANGLE && is_past_boundary(across, along, low))
        low++;
    while (low > 0 && !is_past_boundary(across, along, low - 1))
        low--;
    int32_t angle = dz < 0 ? FS_ANGLE_FULL / 2 - low : low;
    return dx < 0 ? (FS_ANGLE_FULL - angle) % FS_ANGLE_FULL : angle;
}

int64_t fs_length_of(int64_t dx, int64_t dz)
{
    uint64_t left = (uint64_t)(dx * dx) + (uint64_t)(dz * dz);
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << (left >> 32 ? 62 : 30); bit > 0; bit >>= 2) {
        bool fits = left >= root + bit;
        left -= fits ? root + bit : 0;
        root = root / 2 + (fits ? bit : 0);
    }
    return (int64_t)(root + (left > root));
}
