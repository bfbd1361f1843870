/* Integer directions against libm. */
#include <math.h>

#include "schema/limits.h"
#include "space/angle.h"
#include "support/test.h"

TEST(every_direction_is_within_the_stated_error)
{
    for (int32_t halves = -2 * FS_ANGLE_FULL; halves <= 4 * FS_ANGLE_FULL; halves++) {
        double radians = halves * acos(-1) / FS_ANGLE_FULL;
        fs_direction got = halves % 2 ? fs_direction_of_half(halves) : fs_direction_of(halves / 2);
        double error = fmax(fabs((double)got.x - sin(radians) * FS_UNIT),
                            fabs((double)got.z - cos(radians) * FS_UNIT));
        if (error > FS_UNIT_ERROR_MAX)
            ck_abort_msg("half of %d is off by %f", halves, error);
    }
}

TEST(the_axes_are_exact)
{
    static const fs_direction axes[] = {{0, FS_UNIT}, {FS_UNIT, 0}, {0, -FS_UNIT}, {-FS_UNIT, 0}};
    for (int32_t i = 0; i < 4; i++) {
        ck_assert_int_eq(fs_direction_of(i * 9000).x, axes[i].x);
        ck_assert_int_eq(fs_direction_of(i * 9000).z, axes[i].z);
    }
}

TEST(directions_mirror_about_the_diagonal)
{
    for (int32_t angle = 0; angle < FS_ANGLE_FULL; angle++)
        if (fs_direction_of(angle).x != fs_direction_of(9000 - angle).z)
            ck_abort_msg("%d has no exact mirror image", angle);
}
