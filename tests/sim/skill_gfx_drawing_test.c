/* A client that has only the `fly` event draws the flight that the server runs. */
#include <stdio.h>

#include "support/story.h"

static const fs_gfx_event *latest_gfx(int32_t stage)
{
    const fs_world *world = story_world();
    for (size_t i = 0; i < world->event_count; i++)
        if (world->events[i].type == FS_EVENT_GFX && world->events[i].as.gfx.stage == stage)
            return &world->events[i].as.gfx;
    ck_abort_msg("the last tick has no gfx of that stage");
    return NULL;
}

/* Newton's method, because the tests link no maths library. */
static double length_of(double x, double z)
{
    double root = 20000;
    for (int i = 0; i < 60; i++)
        root = (root + (x * x + z * z) / root) / 2;
    return root;
}

typedef struct drawing {
    double x, z, fall_left_mm;
} drawing;

/* One tick. True on arrival. */
static bool draw(drawing *shown, const fs_gfx_event *fly, double goal_x, double goal_z)
{
    double step = fly->speed_mm_per_s / 60.0;
    double distance = length_of(goal_x - shown->x, goal_z - shown->z);
    bool falls = fs_text_is(fly->flight, "falling");
    double share = falls || distance <= step ? 1 : step / distance;
    shown->x += (goal_x - shown->x) * share;
    shown->z += (goal_z - shown->z) * share;
    shown->fall_left_mm -= step;
    return falls ? shown->fall_left_mm <= 0 : distance <= step;
}

static const char *const paths[] = {"linear", "parabolic", "falling"};

TEST_EACH(the_drawing_arrives_when_and_where_the_server_says, i, 2 * FS_COUNT(paths))
{
    enum { RELEASE_TICK = 10 };
    char text[256];
    bool target_runs = i % 2;
    snprintf(text, sizeof text,
             "skills: {zap: {launch_ms: 100, gfx: {fly: f, hit: h},\n"
             "  flight: {path: %s, speed_mm_per_s: 13000, height_mm: 4100}}}\n",
             paths[i / 2]);
    with_rules(text);
    snprintf(text, sizeof text,
             "0 ann spawn x=-3100 z=-4700\n"
             "0 bob spawn x=2300 z=5900\n"
             "4 ann cast skill=zap target=bob\n"
             "10 bob move dir=9000 speed_percent=%d\n",
             target_runs ? 100 : 0);
    given_for(RELEASE_TICK + 1, text);
    const fs_gfx_event fly = *latest_gfx(FS_GFX_FLY);

    drawing shown = {fly.x, fly.z, fly.height_mm};
    int32_t tick = RELEASE_TICK;
    for (bool has_arrived = false; !has_arrived;) {
        given_for(++tick + 1, text);
        const fs_entity *target = fs_world_entity(story_world(), fly.target);
        has_arrived = target_runs ? draw(&shown, &fly, target->x, target->z)
                                  : draw(&shown, &fly, fly.to_x, fly.to_z);
        const fs_pool *flights = &story_world()->pools[FS_FLIGHTS];
        ck_assert_uint_eq(flights->count, !has_arrived);
        FS_EACH (const fs_flight, flight, flights)
            ck_assert_double_lt(length_of(flight->x - shown.x, flight->z - shown.z), 2);
    }
    const fs_gfx_event *hit = latest_gfx(FS_GFX_HIT);
    ck_assert_double_lt(length_of(hit->x - shown.x, hit->z - shown.z), 1);
    if (!target_runs)
        ck_assert_int_eq(tick, fly.ends_tick);
}
