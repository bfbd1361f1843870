#include "space/angle.h"

#include <stdbool.h>

#include "schema/limits.h"

/* In halves of a hundredth of a degree. */
enum { TURN = 2 * FS_ANGLE_FULL, QUARTER = TURN / 4 };

/* Pi / 2, scaled by 2^40. */
#define HALF_PI INT64_C(1727108826179)

/* The sine of 0 to QUARTER, by its Taylor series up to the 15th power. */
static int64_t quarter_sine(int32_t angle)
{
    if (angle == QUARTER)
        return FS_UNIT;
    int64_t radians = (angle * HALF_PI / QUARTER + 512) / 1024;
    int64_t squared = (radians * radians + FS_UNIT / 2) / FS_UNIT;
    int64_t series = FS_UNIT;
    for (int64_t power = 15; power > 1; power -= 2)
        series = FS_UNIT - (squared * series / (power * (power - 1)) + FS_UNIT / 2) / FS_UNIT;
    int64_t sine = (radians * series + FS_UNIT / 2) / FS_UNIT;
    return sine < FS_UNIT ? sine : FS_UNIT;
}

fs_direction fs_direction_of_half(int32_t angle)
{
    angle = (angle % TURN + TURN) % TURN;
    int64_t sine = quarter_sine(angle % QUARTER);
    int64_t cosine = quarter_sine(QUARTER - angle % QUARTER);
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

int32_t fs_angle_of(int64_t dx, int64_t dz)
{
    int64_t across = dx < 0 ? -dx : dx;
    int64_t along = dz < 0 ? -dz : dz;
    /* In the first quadrant, find the first angle whose upper boundary the offset is not past. */
    int32_t low = 0;
    int32_t high = FS_ANGLE_FULL / 4;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        fs_direction boundary = fs_direction_of_half(2 * middle + 1);
        if (across * boundary.z > along * boundary.x)
            low = middle + 1;
        else
            high = middle;
    }
    int32_t angle = dz < 0 ? FS_ANGLE_FULL / 2 - low : low;
    return dx < 0 ? (FS_ANGLE_FULL - angle) % FS_ANGLE_FULL : angle;
}

int64_t fs_length_of(int64_t dx, int64_t dz)
{
    uint64_t left = (uint64_t)(dx * dx) + (uint64_t)(dz * dz);
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 62; bit > 0; bit >>= 2) {
        bool fits = left >= root + bit;
        left -= fits ? root + bit : 0;
        root = root / 2 + (fits ? bit : 0);
    }
    return (int64_t)(root + (left > root));
}
