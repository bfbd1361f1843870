/* The three attack shapes: at their exact edges, and against a floating-point model. */
#include <math.h>

#include "base/hash.h"
#include "space/shapes.h"
#include "support/test.h"

enum { BODY_MM = 400 };

static const fs_attack_style circle = {.shape = FS_SHAPE_CIRCLE, .range_mm = 3800};
static const fs_attack_style rect = {.shape = FS_SHAPE_RECT, .range_mm = 5000, .width_mm = 1000};

static fs_attack_style sector_of(int32_t angle)
{
    return (fs_attack_style){.shape = FS_SHAPE_SECTOR, .range_mm = 3000, .angle = angle};
}

static bool covers(fs_attack_style style, int32_t facing, int32_t dx, int32_t dz)
{
    const fs_point origin = {-1234, 777};
    fs_area area = fs_area_of(&style, origin, facing);
    return fs_area_coverage(&area, (fs_point){origin.x + dx, origin.z + dz}, BODY_MM) == FS_COVERED;
}

TEST(a_circle_includes_its_edge)
{
    /* 2520, 3360 and 4200 make a right triangle. */
    ck_assert(covers(circle, 0, -2520, -3360));
    ck_assert(!covers(circle, 0, -2521, -3360));
    ck_assert(covers(circle, 0, 0, 0));
}

TEST(a_sector_includes_its_arc_and_its_apex)
{
    ck_assert(covers(sector_of(10000), 0, 2040, 2720));
    ck_assert(!covers(sector_of(10000), 0, 2040, 2721));
    ck_assert(covers(sector_of(10000), 12345, 0, 0));
}

TEST(a_sector_includes_its_sides_without_padding)
{
    ck_assert(covers(sector_of(9000), 0, 2000, 2000));
    ck_assert(covers(sector_of(9000), 0, -2000, 2000));
    ck_assert(!covers(sector_of(9000), 0, 2001, 2000));
    ck_assert(!covers(sector_of(9000), 0, -2001, 2000));
    ck_assert(covers(sector_of(10000), 4000, 3000, 0));
    ck_assert(!covers(sector_of(10000), 3999, 3000, 0));
    ck_assert(covers(sector_of(10000), 31000, 0, 3000));
    ck_assert(!covers(sector_of(10000), 30999, 0, 3000));
}

TEST(a_sector_may_be_a_sliver_a_half_or_a_whole)
{
    ck_assert(covers(sector_of(1), 0, 0, 3000));
    ck_assert(!covers(sector_of(1), 0, 0, -3000));
    ck_assert(covers(sector_of(18000), 0, -3000, 0));
    ck_assert(!covers(sector_of(18000), 0, -3000, -1));
    ck_assert(!covers(sector_of(35999), 0, 0, -3000));
    ck_assert(covers(sector_of(36000), 0, 0, -3000));
}

TEST(a_rect_is_padded_on_all_four_sides)
{
    ck_assert(covers(rect, 9000, 5400, 900));
    ck_assert(covers(rect, 9000, -400, -900));
    ck_assert(!covers(rect, 9000, 5401, 0));
    ck_assert(!covers(rect, 9000, -401, 0));
    ck_assert(!covers(rect, 9000, 0, 901));
    ck_assert(!covers(rect, 9000, 0, -901));
}

TEST(a_turned_rect_includes_its_edge)
{
    /* At 30 degrees a point on the Z axis is exactly half its distance off the middle line. */
    ck_assert(covers(rect, 3000, 0, 1800));
    ck_assert(!covers(rect, 3000, 0, 1801));
    ck_assert(covers(rect, 3000, -800, 0));
    ck_assert(!covers(rect, 3000, -801, 0));
}

TEST(a_target_across_the_largest_map_is_out_of_reach)
{
    const int32_t far = FS_COORDINATE_MAX;
    const fs_attack_style styles[] = {circle, rect, sector_of(36000)};
    for (size_t i = 0; i < FS_COUNT(styles); i++) {
        fs_area area = fs_area_of(&styles[i], (fs_point){-far, -far}, 4500);
        ck_assert(fs_area_coverage(&area, (fs_point){far, far}, FS_LENGTH_MAX) != FS_COVERED);
    }
}

/* Roughly how many millimetres inside the shape the point is; negative outside. */
static double depth(fs_attack_style style, int32_t facing, double dx, double dz)
{
    const double unit_radians = acos(-1) / 18000;
    double distance = hypot(dx, dz);
    double bearing = atan2(dx, dz) - facing * unit_radians;
    double along = distance * cos(bearing);
    double aside = fabs(distance * sin(bearing));
    if (style.shape == FS_SHAPE_RECT)
        return BODY_MM + fmin(fmin(along, style.range_mm - along), style.width_mm / 2.0 - aside);
    double within_reach = style.range_mm + BODY_MM - distance;
    if (style.shape == FS_SHAPE_CIRCLE)
        return within_reach;
    return fmin(within_reach, distance * (style.angle * unit_radians / 2 - atan2(aside, along)));
}

TEST_EACH(any_facing_agrees_with_floating_point, seed, 3)
{
    uint64_t random = (uint64_t)seed;
    int inside = 0;
    for (int i = 0; i < 100000; i++) {
        fs_attack_style style = {.shape = seed};
        style.range_mm = (int32_t)fs_random_below(&random, 600);
        style.width_mm = (int32_t)fs_random_below(&random, 600);
        style.angle = 1 + (int32_t)fs_random_below(&random, FS_ANGLE_FULL);
        int32_t facing = (int32_t)fs_random_below(&random, FS_ANGLE_FULL);
        int32_t dx = (int32_t)fs_random_below(&random, 2001) - 1000;
        int32_t dz = (int32_t)fs_random_below(&random, 2001) - 1000;
        double expected = depth(style, facing, dx, dz);
        inside += expected > 0;
        if (fabs(expected) > 0.001 && covers(style, facing, dx, dz) != (expected > 0))
            ck_abort_msg("seed %d, case %d: (%d, %d) at facing %d is %f deep", seed, i, dx, dz,
                         facing, expected);
    }
    ck_assert_int_gt(inside, 10000);
}
