/* From a skill's release to its arrival, and the end of its attack. */
#include "support/story.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=10000\n"

/* Each is released as it is cast. At the default speed, 10 m take 30 ticks. */
static void given_flights(const char *scenario)
{
    with_rules("maps: {arena: {walls: [{min_x: 2000, min_z: -1000, max_x: 2500, max_z: 1000}],\n"
               "  grates: [{min_x: -500, min_z: 5000, max_x: 500, max_z: 5100}]}}\n"
               "skills:\n"
               "  bolt: &bolt {damage: 10, flight: {path: linear},\n"
               "    effects: [{apply_status: mark}, {apply_status: mark, to: self}]}\n"
               "  lob: {<<: *bolt, flight: {path: parabolic, speed_mm_per_s: 10000}}\n"
               "  drop: {<<: *bolt, flight: {path: falling, height_mm: 4000}}\n"
               "  ray: {<<: *bolt, launch_ms: 100, flight: {path: instant}}\n"
               "  arrow: {<<: *bolt, flight: {path: linear, homing: false}}\n"
               "  snail: {<<: *bolt, flight: {path: linear, speed_mm_per_s: 4000, max_ms: 3000}}\n"
               "  bomb: {damage: 10, flight: {path: linear}, area: {range_mm: 1000}}\n"
               "  twin: {damage: 10, land_ms: 100, flight: {path: linear}, sections: [{}, {}]}\n"
               "  flash: {flight: {path: linear}, gfx: {hit: h, hit_ms: 200}}\n"
               "  crater: {flight: {path: linear}, gfx: {hit: h, hit_ms: 200, ground: g}}\n"
               "statuses: {mark: {}}\n");
    given(scenario);
}

TEST(each_path_takes_its_own_time)
{
    given_flights(PAIR "0 ann cast skill=bolt target=bob\n"
                       "100 ann cast skill=lob target=bob\n"
                       "200 ann cast skill=drop target=bob\n"
                       "300 ann cast skill=ray target=bob\n");
    expect("hit", "30 bob hit\n"
                  "160 bob hit\n"
                  "212 bob hit\n"
                  "306 bob hit\n");
}

TEST(a_flight_first_moves_in_the_tick_after_its_release)
{
    given_flights("0 ann spawn x=0 z=0\n"
                  "0 bob spawn x=0 z=0\n"
                  "0 cy spawn x=-6000 z=8000\n"
                  "0 di spawn x=0 z=10001\n"
                  "10 ann cast skill=bolt target=bob\n"
                  "100 ann cast skill=bolt target=cy\n"
                  "200 ann cast skill=bolt target=di\n");
    expect("hit", "11 bob hit\n"
                  "130 cy hit\n"
                  "231 di hit\n");
}

TEST(a_homing_flight_turns_after_its_target)
{
    /* It is 5000 along after tick 15, and then has 7000 to go. */
    given_flights(PAIR "0 ann cast skill=bolt target=bob\n"
                       "16 bob teleport x=-7000 z=5000\n");
    expect("hit missed", "36 bob hit\n");
}

TEST(a_flight_that_does_not_home_is_dodged_by_more_than_a_body)
{
    given_flights(PAIR "0 ann cast skill=arrow target=bob\n"
                       "10 bob teleport x=401 z=10000\n"
                       "99 bob teleport x=0 z=10000\n"
                       "100 ann cast skill=arrow target=bob\n"
                       "110 bob teleport x=400 z=10000\n");
    expect("hit missed status_applied", "30 bob missed by=ann reason=dodged attack=1\n"
                                        "130 bob hit\n"
                                        "130 bob status_applied\n"
                                        "130 ann status_applied\n");
}

TEST(a_wall_stops_all_but_a_fall)
{
    /* The wall is 2000 away: 6 ticks, or 12 for the lob. */
    given_flights("0 ann spawn x=0 z=0\n"
                  "0 bob spawn x=0 z=9000\n"
                  "0 ann cast skill=bolt target=bob\n"
                  "0 ann cast skill=lob target=bob\n"
                  "0 ann cast skill=drop target=bob\n"
                  "0 ann cast skill=ray target=bob\n"
                  "1 bob teleport x=9000 z=0\n");
    expect("hit missed", "6 bob missed reason=behind_wall attack=1\n"
                         "6 bob missed reason=behind_wall attack=4\n"
                         "12 bob missed reason=behind_wall attack=2\n"
                         "12 bob hit attack=3\n");
    expect("attack_signaled", "12 ann attack_signaled attack=3\n");
    expect("attack_finished", "6 ann attack_finished attack=1 cancelled=false\n"
                              "6 ann attack_finished attack=4\n"
                              "12 ann attack_finished attack=2\n"
                              "12 ann attack_finished attack=3\n");
}

TEST(a_flight_that_is_outrun_gives_up)
{
    given_flights(PAIR "0 ann cast skill=snail target=bob\n"
                       "0 bob move dir=0\n");
    expect("hit missed status_applied attack_finished", "180 bob missed reason=outrun\n"
                                                        "180 ann attack_finished\n");
}

TEST(a_skill_that_meets_the_invulnerable_applies_no_effects)
{
    given_flights(PAIR "0 ann cast skill=bolt target=bob\n"
                       "15 bob switch form=wolf\n");
    expect("attack_signaled hit missed status_applied", "30 ann attack_signaled\n"
                                                        "30 bob missed reason=invulnerable\n");
}

TEST(a_flight_passes_bystanders_and_bursts_at_its_point)
{
    given_flights(PAIR "0 cy spawn x=0 z=3000\n"
                       "0 ann cast skill=bomb x=0 z=9000\n");
    expect("hit", "27 bob hit\n");
}

TEST(each_section_has_its_own_flight)
{
    given_flights(PAIR "0 ann cast skill=twin target=bob\n");
    expect("attack_signaled attack_finished", "30 ann attack_signaled section=1\n"
                                              "36 ann attack_signaled section=2\n"
                                              "36 ann attack_finished\n");
}

TEST(a_cancelled_attack_waits_for_the_section_in_the_air)
{
    given_flights(PAIR "0 ann cast skill=twin target=bob\n"
                       "3 ann switch form=wolf\n");
    expect("hit attack_finished", "30 bob hit\n"
                                  "30 ann attack_finished cancelled=true\n");
}

TEST(an_attack_finishes_with_the_last_of_its_gfx)
{
    given_flights(PAIR "0 ann cast skill=flash target=bob\n"
                       "100 ann cast skill=crater target=bob\n");
    expect("attack_finished", "42 ann attack_finished\n"
                              "190 ann attack_finished\n");
}
