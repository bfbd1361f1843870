#include "space/angle.h"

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
