/* Spawning, death and revival. */
#include "support/story.h"

static void with_spawn_points(const char *points)
{
    fs_buffer yaml = {0};
    fs_buffer_print(&yaml, "maps: {arena: {spawn_points: [%s]}}", points);
    with_rules((const char *)yaml.data);
    fs_buffer_free(&yaml);
}

TEST(a_spawn_takes_its_arguments)
{
    given("0 ann spawn x=5 z=-7 facing=9000 team=3 hp=250 form=mist player=p1\n"
          "0 bob spawn z=9\n");
    expect("spawned", "0 ann spawned x=5 z=-7 facing=9000 team=3 hp=250 form=mist player=p1\n"
                      "0 bob spawned x=0 z=9 facing=0 team=0 hp=100 form=human\n");
}

TEST(a_team_uses_its_own_points_or_else_those_of_team_0)
{
    with_spawn_points("{x: 1, z: 1, team: 1, facing: 100}, {x: 2, z: 2}, {x: 3, z: 3, team: 2}");
    given("0 ann spawn team=1\n"
          "0 bob spawn team=2 facing=7\n"
          "0 cy spawn team=9\n"
          "0 di spawn\n");
    expect("spawned", "0 ann spawned x=1 facing=100\n"
                      "0 bob spawned x=3 facing=7\n"
                      "0 cy spawned x=2\n"
                      "0 di spawned x=2\n");
}

TEST(failing_those_any_point_will_do_and_then_the_middle)
{
    with_spawn_points("{x: 3, z: 4, team: 2}");
    given("0 ann spawn team=1\n");
    expect("spawned", "0 ann spawned x=3 z=4\n");
    with_rules("maps: {arena: {spawn_points: [], bounds: {min_x: 0, min_z: 0}}}");
    given("0 ann spawn\n");
    expect("spawned", "0 ann spawned x=10000 z=10000\n");
}

TEST(the_seed_chooses_among_all_of_the_points)
{
    with_spawn_points("{x: 0, z: 0}, {x: 1, z: 0}, {x: 2, z: 0}");
    unsigned used = 0;
    for (uint64_t seed = 0; seed < 64; seed++) {
        with_seed(seed);
        given_for(1, "0 ann spawn\n");
        used |= 1U << story_entity("ann")->x;
    }
    ck_assert_uint_eq(used, 7);
}

TEST(a_spread_scatters_starts_on_both_sides_and_no_further)
{
    with_spawn_points("{x: 5000, z: -5000, spread_mm: 1}");
    unsigned used = 0;
    for (uint64_t seed = 0; seed < 64; seed++) {
        with_seed(seed);
        given_for(1, "0 ann spawn\n");
        int32_t column = story_entity("ann")->x - 4999;
        int32_t row = story_entity("ann")->z + 5001;
        ck_assert(column >= 0 && column < 3 && row >= 0 && row < 3);
        used |= 1U << (3 * row + column);
    }
    ck_assert_uint_eq(used, 0x1ff);
}

TEST(death_in_windup_is_not_an_interruption)
{
    given("0 ann spawn form=wolf\n"
          "0 ann switch form=mist\n"
          "5 ann damage amount=130\n");
    expect("hit died form_changed phase switch_interrupted",
           "0 ann phase phase=windup\n"
           "5 ann hit damage=130 hp=0\n"
           "5 ann died by=0\n"
           "5 ann form_changed from=wolf to=human\n"
           "5 ann phase phase=idle form=human\n");
}

TEST(an_idle_human_dies_without_form_events)
{
    given("0 ann spawn\n"
          "5 ann damage amount=100\n"
          "5 ann damage amount=1\n");
    expect("hit died form_changed phase", "5 ann hit hp=0\n"
                                          "5 ann died\n");
}

TEST(death_clears_the_cooldown_and_the_buffer)
{
    with_rules("player: {revive_ms: 50}");
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "25 ann switch form=mist\n"
          "31 ann damage amount=100\n"
          "34 ann switch form=wolf\n");
    expect("switch_result revived", "0 ann switch_result result=success\n"
                                    "25 ann switch_result buffered=true\n"
                                    "34 ann revived\n"
                                    "34 ann switch_result form=wolf result=success\n");
}

TEST(the_dead_revive_after_3_s_whole_and_at_rest)
{
    with_spawn_points("{x: 11, z: 22, facing: 33, team: 1}, {x: 0, z: 0}");
    given("0 ann spawn x=5000 team=1 hp=40 energy=3\n"
          "0 ann move dir=0\n"
          "10 ann damage amount=40\n");
    expect("died revived energy", "0 ann energy energy=3\n"
                                  "10 ann died revive_tick=190\n"
                                  "10 ann energy energy=0\n"
                                  "190 ann revived x=11 z=22 facing=33 hp=40\n"
                                  "190 ann energy energy=100 regen_per_s=5\n");
    ck_assert_int_eq(story_entity("ann")->z, 22);
}

TEST(the_rules_can_turn_revival_off)
{
    with_rules("player: {revives: false}");
    given("0 ann spawn\n"
          "10 ann damage amount=100\n");
    expect("died revived", "10 ann died revive_tick=0\n");
}

TEST(an_entity_that_leaves_takes_no_hit)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 ann attack\n"
          "6 bob damage amount=1\n"
          "6 bob despawn\n");
    expect("despawned hit attack_finished", "6 bob despawned\n"
                                            "6 ann attack_finished cancelled=false\n");
}
