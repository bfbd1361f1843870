/* Integer directions against libm. */
#include <math.h>

#include "base/hash.h"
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

TEST(the_angle_of_an_offset_is_the_nearest)
{
    uint64_t random = 0;
    for (int i = 0; i < 50000; i++) {
        uint32_t reach = UINT32_C(1) << (1 + i % 30);
        int64_t dx = (int64_t)fs_random_below(&random, 2 * reach) - reach;
        int64_t dz = (int64_t)fs_random_below(&random, 2 * reach) - reach;
        double exact = atan2((double)dx, (double)dz) * FS_ANGLE_FULL / (2 * acos(-1));
        if ((dx || dz) && fabs(remainder(fs_angle_of(dx, dz) - exact, FS_ANGLE_FULL)) > 0.5001)
            ck_abort_msg("%lld,%lld is at %f", (long long)dx, (long long)dz, exact);
    }
}
