/* Sitting, jumping, flying and riding. */
#include <stdio.h>

#include "support/story.h"

static const struct {
    const char *name;
    const char *first_action;
    int y;
    int speed_percent;
    bool fights;
} stances[] = {
    {"sit", "sit", 0, 0, false},          {"booth", "booth", 0, 0, false},
    {"wing", "takeoff", 3000, 130, true}, {"flysword", "takeoff", 3000, 140, true},
    {"ride", "ride", 0, 160, false},      {"chariot", "chariot", 0, 80, true},
};

TEST_EACH(each_lasting_stance_has_its_height_speed_clip_and_leave_to_fight, i, FS_COUNT(stances))
{
    char scenario[128];
    char events[256];
    with_pack("wuxia");
    snprintf(scenario, sizeof scenario,
             "0 ann spawn x=0 z=0\n"
             "1 ann move dir=0\n"
             "1 ann stance stance=%s\n",
             stances[i].name);
    snprintf(events, sizeof events,
             "0 ann action\n1 ann stance stance=%s from=stand height_mm=%d ends_tick=0\n"
             "1 ann action channel=1 action=%s\n",
             stances[i].name, stances[i].y, stances[i].first_action);
    given_for(2, scenario);
    expect("stance action", events);
    size_t size = strlen(scenario);
    snprintf(scenario + size, sizeof scenario - size, "60 ann attack\n");
    given_for(61, scenario);
    expect("rejected attack_started",
           stances[i].fights ? "60 ann attack_started" : "60 ann rejected reason=stance");
    ck_assert_int_eq(story_entity("ann")->y, stances[i].y);
    ck_assert_int_eq(story_entity("ann")->z, 5000 * stances[i].speed_percent / 100);
}

TEST(a_jump_is_a_parabola)
{
    static const int heights[] = {0, 900, 1200, 900, 0};
    for (int quarter = 0; quarter <= 4; quarter++) {
        given_for(11 + 9 * quarter, "0 ann spawn\n10 ann stance stance=jump\n");
        ck_assert_int_eq(story_entity("ann")->y, heights[quarter]);
    }
}

TEST(a_jump_has_three_clips_and_cannot_be_cut_short_or_repeated)
{
    given("0 ann spawn\n"
          "10 ann stance stance=jump\n"
          "11 ann stance stance=jump\n"
          "12 ann stance stance=stand\n");
    expect("stance action rejected", "0 ann action\n"
                                     "10 ann stance stance=jump height_mm=1200 ends_tick=46\n"
                                     "10 ann action clip=jump_start\n"
                                     "11 ann rejected reason=stance\n"
                                     "12 ann rejected reason=stance\n"
                                     "40 ann action clip=jump_loop looping=true\n"
                                     "46 ann stance stance=stand from=jump\n"
                                     "46 ann action clip=jump_land\n"
                                     "76 ann action clip=idle\n");
}

TEST(a_jump_can_become_a_flight_which_ends_with_a_landing)
{
    given("0 ann spawn\n"
          "10 ann stance stance=jump\n"
          "20 ann stance stance=wing\n"
          "100 ann stance stance=sit\n");
    expect("action", "0 ann action\n"
                     "10 ann action clip=jump_start\n"
                     "20 ann action clip=takeoff\n"
                     "50 ann action clip=wing looping=true\n"
                     "100 ann action clip=landon\n"
                     "130 ann action clip=sit looping=true\n");
    ck_assert_int_eq(story_entity("ann")->y, 0);
}

TEST(a_flier_has_nothing_to_jump_from)
{
    given("0 ann spawn\n"
          "1 ann stance stance=flysword\n"
          "2 ann stance stance=jump\n");
    expect("stance rejected", "1 ann stance stance=flysword\n"
                              "2 ann rejected reason=stance\n");
}

TEST(a_move_stands_a_sitter_up_but_a_halt_does_not)
{
    given("0 ann spawn x=0 z=0\n"
          "1 ann stance stance=sit\n"
          "2 ann stance stance=sit\n"
          "5 ann move speed_percent=0\n"
          "10 ann move dir=0\n"
          "20 ann move speed_percent=0\n");
    expect("stance moved rejected", "1 ann stance stance=sit\n"
                                    "10 ann stance stance=stand from=sit\n"
                                    "10 ann moved vz=5000\n"
                                    "20 ann moved vz=0\n");
}

TEST(the_rules_and_the_profession_decide_what_is_allowed)
{
    with_pack("wuxia");
    with_rules("stances: {ride: null}\n");
    given("0 ann spawn profession=warrior\n"
          "0 bob spawn profession=angel\n"
          "1 ann stance stance=wing\n"
          "1 bob stance stance=flysword\n"
          "2 ann stance stance=flysword\n"
          "2 bob stance stance=wing\n"
          "3 ann stance stance=ride\n");
    expect("stance rejected", "1 ann rejected reason=stance\n"
                              "1 bob rejected reason=stance\n"
                              "2 ann stance stance=flysword\n"
                              "2 bob stance stance=wing\n"
                              "3 ann rejected reason=stance\n");
}

TEST(a_new_profession_ends_a_stance_that_it_does_not_allow)
{
    with_pack("wuxia");
    given("0 ann spawn profession=angel\n"
          "1 ann stance stance=wing\n"
          "2 ann set_model profession=archer\n"
          "3 ann set_model profession=warrior\n");
    expect("stance", "1 ann stance stance=wing\n"
                     "3 ann stance stance=stand from=wing\n");
}

TEST(casting_and_roots_hold_a_stance_back_and_death_ends_one)
{
    with_pack("wuxia");
    with_rules("statuses: {rooted: {tags: [root]}}\n");
    given("0 ann spawn\n"
          "1 ann cast skill=fireball\n"
          "2 ann stance stance=sit\n"
          "100 ann apply_status status=rooted\n"
          "101 ann stance stance=jump\n"
          "102 ann stance stance=wing\n"
          "103 ann damage amount=100\n");
    expect("stance rejected", "2 ann rejected reason=casting\n"
                              "101 ann rejected reason=rooted\n"
                              "102 ann stance stance=wing\n"
                              "103 ann stance stance=stand height_mm=0\n");
}

TEST(a_move_stands_a_stunned_or_frozen_sitter_up_only_once_it_can_act)
{
    with_pack("wuxia");
    given("0 ann spawn x=0 z=0\n"
          "0 bob spawn x=0 z=0\n"
          "1 ann stance stance=sit\n"
          "1 bob stance stance=sit\n"
          "10 ann apply_status status=stunned\n"
          "10 bob freeze\n"
          "20 ann move dir=0\n"
          "20 bob move dir=0\n"
          "50 bob freeze frozen=false\n");
    expect("stance", "1 ann stance stance=sit\n"
                     "1 bob stance stance=sit\n"
                     "50 bob stance stance=stand\n"
                     "100 ann stance stance=stand\n");
}
