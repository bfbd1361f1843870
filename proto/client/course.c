#include "client/course.h"

#include <stdlib.h>

#include "client/clocks.h"

/* A tick has one leg at most, so this is two seconds at the highest tick rate. */
enum { LEGS_MAX = 512 };

void fs_course_free(fs_course *course)
{
    free(course->legs);
}

void fs_course_add(fs_course *course, const fs_client_event *event, bool is_jump,
                   int32_t history_ticks)
{
    if (course->count > 0 && course->legs[course->count - 1].tick == event->tick)
        is_jump |= course->legs[--course->count].is_jump;
    course->legs = fs_grow(course->legs, &course->capacity, course->count + 1, sizeof(fs_leg));
    course->legs[course->count++] = (fs_leg){
        .tick = event->tick,
        .is_jump = is_jump,
        .x = fs_view_int(event, "x"),
        .z = fs_view_int(event, "z"),
        .vx = fs_view_int(event, "vx"),
        .vz = fs_view_int(event, "vz"),
        .x_remainder = fs_view_int(event, "x_remainder"),
        .z_remainder = fs_view_int(event, "z_remainder"),
    };
    size_t stale = course->count > LEGS_MAX;
    while (stale + 1 < course->count && course->legs[stale + 1].tick <= event->tick - history_ticks)
        stale++;
    course->count -= stale;
    memmove(course->legs, course->legs + stale, course->count * sizeof(fs_leg));
}

static const fs_leg *leg_at(const fs_course *course, int32_t tick)
{
    size_t index = course->count - 1;
    while (index > 0 && course->legs[index].tick > tick)
        index--;
    return &course->legs[index];
}

static int32_t extrapolate(int64_t from, int64_t remainder, int64_t velocity, int64_t ticks,
                           int64_t tick_hz)
{
    int64_t fine = remainder + velocity * ticks;
    return (int32_t)(from + fine / tick_hz - (fine % tick_hz < 0));
}

fs_point fs_course_at(const fs_course *course, int32_t tick, int32_t tick_hz)
{
    const fs_leg *leg = leg_at(course, tick);
    int64_t ticks = tick > leg->tick ? tick - leg->tick : 0;
    return (fs_point){extrapolate(leg->x, leg->x_remainder, leg->vx, ticks, tick_hz),
                      extrapolate(leg->z, leg->z_remainder, leg->vz, ticks, tick_hz)};
}

fs_place fs_course_between(const fs_course *course, double ticks, int32_t tick_hz)
{
    int32_t tick = fs_floor_count(ticks);
    const fs_leg *next = leg_at(course, tick + 1);
    double part = ticks < tick || (next->is_jump && next->tick > tick) ? 0 : ticks - tick;
    fs_point from = fs_course_at(course, tick, tick_hz);
    fs_point to = fs_course_at(course, tick + 1, tick_hz);
    return (fs_place){from.x + ((double)to.x - from.x) * part,
                      from.z + ((double)to.z - from.z) * part};
}
