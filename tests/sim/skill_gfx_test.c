/* The fly, hit and ground stages of a skill. */
#include <stdio.h>

#include "support/story.h"

/* `zap` is released 6 ticks after its cast. */
static void with_zap(const char *flight)
{
    char yaml[256];
    snprintf(
        yaml, sizeof yaml,
        "skills: {zap: {launch_ms: 100, damage: 1, flight: {%s},\n"
        "  gfx: {fly: f, hit: h, ground: g, fly_hook: hand, hit_hook: chest, scale_percent: 150,\n"
        "        hit_ms: 100, ground_ms: 200}}}\n",
        flight);
    with_rules(yaml);
}

#define AT_BOB                                                                                     \
    "0 ann spawn x=1000 z=0\n0 bob spawn x=1000 z=10000\n4 ann cast skill=zap target=bob\n"

static const struct {
    const char *name;
    int start_z;
    int height_mm;
    int arrival_tick;
} paths[] = {
    {"linear", 0, 0, 40},
    {"parabolic", 0, 5000, 40},
    {"falling", 10000, 5000, 25},
    {"instant", 0, 0, 10},
};

TEST_EACH(each_path_goes_fly_hit_ground, i, FS_COUNT(paths))
{
    char flight[32];
    char text[1024];
    snprintf(flight, sizeof flight, "path: %s", paths[i].name);
    with_zap(flight);
    given(AT_BOB);
    int tick = paths[i].arrival_tick;
    snprintf(
        text, sizeof text,
        "10 ann gfx stage=fly path=f instance=1 hook=hand scale_percent=150 attack=1 flight=%s "
        "x=1000 z=%d to_x=1000 to_z=10000 target=bob height_mm=%d ends_tick=%d\n"
        "%d ann gfx stage=end instance=1 x=1000 z=10000\n"
        "%d ann gfx stage=hit path=h instance=2 hook=chest target=bob x=1000 z=10000\n"
        "%d ann gfx stage=ground path=g instance=3 hook= target=0 x=1000 z=10000\n"
        "%d ann gfx stage=end path=h instance=2\n"
        "%d ann gfx stage=end path=g instance=3\n",
        paths[i].name, paths[i].start_z, paths[i].height_mm, tick, tick, tick, tick, tick + 6,
        tick + 12);
    expect("gfx", text);
}

TEST(with_no_flight_there_is_no_fly_stage)
{
    with_zap("path: none");
    given_for(11, AT_BOB);
    expect("gfx", "10 ann gfx stage=hit target=bob ends_tick=16\n"
                  "10 ann gfx stage=ground ends_tick=22\n");
}

TEST(a_skill_with_no_target_goes_to_its_point_or_else_to_the_caster)
{
    with_zap("path: linear");
    given_for(41, "0 ann spawn x=1000 z=2000\n"
                  "4 ann cast skill=zap x=7000 z=10000\n");
    expect("gfx", "10 ann gfx stage=fly target=0 to_x=7000 to_z=10000\n"
                  "40 ann gfx stage=end\n"
                  "40 ann gfx stage=hit hook= target=0 x=7000 z=10000\n"
                  "40 ann gfx stage=ground x=7000 z=10000\n");
    given_for(12, "0 ann spawn x=1000 z=2000\n"
                  "4 ann cast skill=zap\n");
    expect("gfx", "10 ann gfx stage=fly target=0 to_x=1000 to_z=2000 ends_tick=11\n"
                  "11 ann gfx stage=end\n"
                  "11 ann gfx stage=hit x=1000 z=2000\n"
                  "11 ann gfx stage=ground x=1000 z=2000\n");
}

TEST(a_dodged_flight_bursts_where_it_lands_and_not_on_its_target)
{
    with_zap("path: linear, homing: false");
    given_for(41, AT_BOB "20 bob teleport x=5000 z=10000\n");
    expect("gfx missed", "10 ann gfx stage=fly target=0\n"
                         "40 bob missed reason=dodged\n"
                         "40 ann gfx stage=end\n"
                         "40 ann gfx stage=hit hook= target=0 x=1000 z=10000\n"
                         "40 ann gfx stage=ground\n");
}

TEST(a_flight_outlasts_its_caster_and_its_target)
{
    with_zap("path: linear");
    given_for(41, AT_BOB "20 ann despawn\n20 bob despawn\n");
    expect("gfx", "10 ann gfx stage=fly\n"
                  "40 ann gfx stage=end\n"
                  "40 ann gfx stage=hit target=0 z=10000\n"
                  "40 ann gfx stage=ground\n");
}

TEST(a_flight_that_gives_up_ends_where_it_is_with_no_hit)
{
    with_zap("path: linear, max_ms: 250");
    given(AT_BOB);
    expect("gfx", "10 ann gfx stage=fly\n"
                  "25 ann gfx stage=end x=1000 z=5000\n");
}
