#include "replay/explain/geometry.h"

#include <math.h>

#include "replay/explain/phrases.h"

static double degrees(int64_t angle)
{
    return (double)angle / 100;
}

/* Away from 0, like a distance, but not for the error that a double carries. */
static int32_t rounded_out(double value)
{
    return (int32_t)copysign(fmax(0, ceil(fabs(value) - 1e-6)), value);
}

void fs_explain_shape(json_t *finding, const fs_search *search, const char *opening)
{
    const fs_attack_style *style = search->area.style;
    fs_point origin = search->area.origin;
    fs_finding_set(finding, "{s:s, s:i, s:i, s:i, s:i, s:i}", "shape",
                   fs_attack_shape_names[style->shape], "x", origin.x, "z", origin.z, "facing",
                   search->facing, "range_mm", style->range_mm, "max_targets", style->max_targets);
    fs_error shape;
    if (style->shape == FS_SHAPE_CIRCLE) {
        fs_error_set(&shape, "a circle of radius %d mm around", style->range_mm);
    } else if (style->shape == FS_SHAPE_SECTOR) {
        fs_finding_set(finding, "{s:i}", "angle", style->angle);
        fs_error_set(&shape, "a sector %g° wide and %d mm long, facing %g° from",
                     degrees(style->angle), style->range_mm, degrees(search->facing));
    } else {
        fs_finding_set(finding, "{s:i}", "width_mm", style->width_mm);
        fs_error_set(&shape, "a rectangle %d mm wide and %d mm long, facing %g° from",
                     style->width_mm, style->range_mm, degrees(search->facing));
    }
    fs_finding_say(finding, "%s %s (%d, %d).", opening, shape.message, origin.x, origin.z);
}

/* The place, as seen along the facing. */
typedef struct offset {
    double ahead_mm;
    double aside_mm;
} offset;

static offset offset_of(const fs_search *search, fs_point place)
{
    double facing = search->facing * 2 * M_PI / FS_ANGLE_FULL;
    double dx = place.x - search->area.origin.x;
    double dz = place.z - search->area.origin.z;
    return (offset){dx * sin(facing) + dz * cos(facing), fabs(dx * cos(facing) - dz * sin(facing))};
}

/* These two give by how much the limit that `coverage` names was passed. */
static int32_t measure_rect(json_t *finding, const fs_search *search,
                            const fs_target_sighting *sighting, int32_t body_radius_mm)
{
    const fs_attack_style *style = search->area.style;
    offset place = offset_of(search, sighting->place);
    int32_t ahead_mm = rounded_out(place.ahead_mm);
    int32_t reach_mm = style->range_mm + body_radius_mm;
    /* An odd width leaves half a millimetre, which is taken off both the measure and the limit. */
    int32_t aside_mm = rounded_out(fmax(0, place.aside_mm - style->width_mm % 2 / 2.0));
    int32_t aside_limit_mm = style->width_mm / 2 + body_radius_mm;
    fs_finding_set(finding, "{s:i, s:i, s:i, s:i}", "ahead_mm", ahead_mm, "reach_mm", reach_mm,
                   "aside_mm", aside_mm, "aside_limit_mm", aside_limit_mm);
    if (ahead_mm < 0)
        fs_finding_note(finding, "%d mm behind its start; the limit is the body's %d mm.",
                        -ahead_mm, body_radius_mm);
    else
        fs_finding_note(finding, "%d mm ahead; the limit is %d mm (range %d + body %d).", ahead_mm,
                        reach_mm, style->range_mm, body_radius_mm);
    fs_finding_note(finding, "%d mm to the side; the limit is %d mm (half width %d + body %d).",
                    aside_mm, aside_limit_mm, style->width_mm / 2, body_radius_mm);
    if (sighting->coverage == FS_BEHIND)
        return -ahead_mm - body_radius_mm;
    return sighting->coverage == FS_TOO_FAR ? ahead_mm - reach_mm : aside_mm - aside_limit_mm;
}

static int32_t measure_round(json_t *finding, const fs_search *search,
                             const fs_target_sighting *sighting, int32_t body_radius_mm)
{
    const fs_attack_style *style = search->area.style;
    int32_t distance_mm = (int32_t)fs_distance_mm(search->area.origin, sighting->place);
    int32_t reach_mm = style->range_mm + body_radius_mm;
    fs_finding_set(finding, "{s:i}", "reach_mm", reach_mm);
    fs_finding_note(finding, "%d mm away; the limit is %d mm (range %d + body %d).", distance_mm,
                    reach_mm, style->range_mm, body_radius_mm);
    if (style->shape == FS_SHAPE_CIRCLE)
        return distance_mm - reach_mm;
    offset place = offset_of(search, sighting->place);
    double exact =
        distance_mm ? atan2(place.aside_mm, place.ahead_mm) * FS_ANGLE_FULL / (2 * M_PI) : 0;
    int32_t off_angle = rounded_out(fmax(0, exact - style->angle % 2 / 2.0));
    int32_t limit = style->angle / 2;
    fs_finding_set(finding, "{s:i, s:i}", "off_angle", off_angle, "off_angle_limit", limit);
    fs_finding_note(finding, "%g° off the facing; the limit is %g°.", degrees(off_angle),
                    degrees(limit));
    return sighting->coverage == FS_TOO_FAR ? distance_mm - reach_mm : off_angle - limit;
}

fs_error fs_explain_measures(json_t *finding, const fs_search *search,
                             const fs_target_sighting *sighting, int32_t body_radius_mm)
{
    fs_finding_set(finding, "{s:i, s:i, s:I}", "x", sighting->place.x, "z", sighting->place.z,
                   "distance_mm", (json_int_t)fs_distance_mm(search->area.origin, sighting->place));
    int32_t excess = (search->area.style->shape == FS_SHAPE_RECT ? measure_rect : measure_round)(
        finding, search, sighting, body_radius_mm);
    fs_error words = {""};
    if (sighting->coverage == FS_OFF_ANGLE) {
        fs_finding_set(finding, "{s:i}", "missed_by_angle", excess);
        fs_error_set(&words, "%g° outside the sector", degrees(excess));
    } else if (sighting->coverage != FS_COVERED) {
        fs_finding_set(finding, "{s:i}", "missed_by_mm", excess);
        fs_error_set(&words, "%d mm too far %s", excess,
                     sighting->coverage == FS_TOO_FAR  ? "away"
                     : sighting->coverage == FS_BEHIND ? "behind"
                                                       : "to the side");
    }
    return words;
}
