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

static bool within_rect(const fs_area *area, int64_t dx, int64_t dz, int64_t body_radius_mm)
{
    /* Rounding in the direction must not push a target off an edge that it is exactly on. */
    int64_t padding =
        body_radius_mm * FS_UNIT + (magnitude(dx) + magnitude(dz)) * FS_UNIT_ERROR_MAX;
    int64_t along = dx * area->forward.x + dz * area->forward.z;
    return along >= -padding && along <= (int64_t)area->style->range_mm * FS_UNIT + padding &&
           magnitude(across(area->forward, dx, dz)) <=
               (int64_t)area->style->width_mm * (FS_UNIT / 2) + padding;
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

bool fs_area_covers(const fs_area *area, fs_point target, int32_t body_radius_mm)
{
    int64_t dx = (int64_t)target.x - area->origin.x;
    int64_t dz = (int64_t)target.z - area->origin.z;
    if (area->style->shape == FS_SHAPE_RECT)
        return within_rect(area, dx, dz, body_radius_mm);
    int64_t reach = (int64_t)area->style->range_mm + body_radius_mm;
    if (dx * dx + dz * dz > reach * reach)
        return false;
    return area->style->shape == FS_SHAPE_CIRCLE || within_opening(area, dx, dz);
}
