#include "space/shapes.h"

static int64_t magnitude(int64_t value)
{
    return value < 0 ? -value : value;
}

/* Positive when the offset lies at a higher angle than the direction. */
static int64_t across(fs_direction direction, int64_t dx, int64_t dz)
{
    return dx * direction.z - dz * direction.x;
}

static bool within_opening(const fs_area *area, int64_t dx, int64_t dz)
{
    bool past_first = across(area->first_edge, dx, dz) >= 0;
    bool before_last = across(area->last_edge, dx, dz) <= 0;
    if (area->style->angle > FS_ANGLE_FULL / 2)
        return past_first || before_last;
    return past_first && before_last;
}

static fs_coverage rect_coverage(const fs_area *area, int64_t dx, int64_t dz,
                                 int64_t body_radius_mm)
{
    /* Rounding in the direction must not push a target off an edge that it is exactly on. */
    int64_t padding =
        body_radius_mm * FS_UNIT + (magnitude(dx) + magnitude(dz)) * FS_UNIT_ERROR_MAX;
    int64_t along = dx * area->forward.x + dz * area->forward.z;
    int64_t length = (int64_t)area->style->range_mm * FS_UNIT;
    int64_t half_width = (int64_t)area->style->width_mm * (FS_UNIT / 2);
    int64_t past_an_end = along < 0 ? -along : along - length;
    int64_t past_a_side = magnitude(across(area->forward, dx, dz)) - half_width;
    if (past_an_end <= padding && past_a_side <= padding)
        return FS_COVERED;
    /* Off a corner, the greater miss is the one that explains it. */
    if (past_a_side > past_an_end)
        return FS_TOO_WIDE;
    return along < 0 ? FS_BEHIND : FS_TOO_FAR;
}

fs_area fs_area_of(const fs_attack_style *style, fs_point origin, int32_t facing)
{
    fs_area area = {.style = style, .origin = origin};
    if (style->shape == FS_SHAPE_RECT) {
        area.forward = fs_direction_of(facing);
    } else if (style->shape == FS_SHAPE_SECTOR) {
        area.first_edge = fs_direction_of_half(2 * facing - style->angle);
        area.last_edge = fs_direction_of_half(2 * facing + style->angle);
    }
    return area;
}

fs_coverage fs_area_coverage(const fs_area *area, fs_point target, int32_t body_radius_mm)
{
    int64_t dx = (int64_t)target.x - area->origin.x;
    int64_t dz = (int64_t)target.z - area->origin.z;
    if (area->style->shape == FS_SHAPE_RECT)
        return rect_coverage(area, dx, dz, body_radius_mm);
    int64_t reach = (int64_t)area->style->range_mm + body_radius_mm;
    if (dx * dx + dz * dz > reach * reach)
        return FS_TOO_FAR;
    return area->style->shape == FS_SHAPE_CIRCLE || within_opening(area, dx, dz) ? FS_COVERED
                                                                                 : FS_OFF_ANGLE;
}

int64_t fs_area_reach_mm(const fs_area *area, int32_t body_radius_mm)
{
    enum { ROUNDING_MM = 2 };
    int64_t ahead_mm = (int64_t)area->style->range_mm + body_radius_mm;
    if (area->style->shape != FS_SHAPE_RECT)
        return ahead_mm;
    return ahead_mm + area->style->width_mm / 2 + body_radius_mm + ROUNDING_MM;
}
