/* The action types, and those that a body plays by itself. */
#include <stdio.h>

#include "support/story.h"

static const struct {
    const char *name;
    int channel;
    bool loops;
} types[] = {
    {"stand", 1, true},
    {"fightstand", 1, true},
    {"run", 1, true},
    {"walk", 1, true},
    {"jump_start", 1, false},
    {"jump_loop", 1, true},
    {"jump_land", 1, false},
    {"attack_1", 0, false},
    {"attack_2", 0, false},
    {"attack_3", 0, false},
    {"attack_4", 0, false},
    {"attack_toss", 0, false},
    {"takeoff", 1, false},
    {"landon", 1, false},
    {"wounded", 2, false},
    {"grounddie", 1, false},
    {"revive", 1, false},
    {"pickup", 0, false},
    {"pickup_matter", 0, false},
    {"exp_wave", 0, false},
    {"exp_dance", 0, false},
    {"exp_fashionweapon", 0, false},
    {"using_target_item", 0, false},
};

TEST_EACH(each_type_plays_on_its_channel_with_or_without_a_row, i, 2 * FS_COUNT(types))
{
    char scenario[128];
    char events[128];
    const char *name = types[i / 2].name;
    bool has_row = i % 2;
    with_pack(has_row ? "wuxia" : "arena");
    snprintf(scenario, sizeof scenario, "0 ann spawn\n1 ann play_action action=%s\n", name);
    snprintf(events, sizeof events, "0 ann action\n1 ann action action=%s channel=%d looping=%s\n",
             name, types[i / 2].channel, types[i / 2].loops ? "true" : "false");
    given_for(2, scenario);
    expect("action rejected", events);
}

TEST(normal_attacks_cycle_through_four_actions_at_the_attack_speed)
{
    without_combat_idle();
    given("0 ann spawn\n"
          "10 ann attack\n"
          "40 ann attack\n"
          "70 ann attack\n"
          "100 ann attack\n"
          "130 ann equip attack_speed=100\n"
          "130 ann attack\n");
    expect("action", "0 ann action\n"
                     "10 ann action channel=0 clip=attack_1 speed_percent=100 ends_tick=40\n"
                     "40 ann action clip=attack_2\n"
                     "70 ann action clip=attack_3\n"
                     "100 ann action clip=attack_4\n"
                     "130 ann action clip=attack_1 speed_percent=200 ends_tick=145\n");
}

TEST(a_cancelled_skill_or_swing_stops_its_clip)
{
    with_pack("wuxia");
    without_combat_idle();
    given("0 ann spawn\n"
          "10 ann cast skill=fireball\n"
          "15 ann cancel\n"
          "20 ann attack\n"
          "22 ann apply_status status=stunned\n");
    expect("action", "0 ann action\n"
                     "10 ann action action=fireball\n"
                     "15 ann action channel=0 clip=\n"
                     "20 ann action action=attack_1\n"
                     "22 ann action channel=0 clip=\n");
}

TEST(death_clears_the_channels_and_holds_until_revival)
{
    without_combat_idle();
    given("0 ann spawn\n"
          "5 ann emote emote=wave\n"
          "6 ann damage amount=1\n"
          "10 ann damage amount=99\n");
    expect("action", "0 ann action\n"
                     "5 ann action channel=0\n"
                     "6 ann action channel=2\n"
                     "10 ann action channel=0 clip=\n"
                     "10 ann action channel=1 clip=death looping=false ends_tick=0\n"
                     "10 ann action channel=2 clip=\n"
                     "190 ann action channel=1 clip=revive ends_tick=220\n"
                     "220 ann action channel=1 clip=idle\n");
}

TEST(periodic_damage_causes_no_flinch)
{
    given_for(61, "0 ann spawn\n"
                  "0 ann apply_status status=bleeding\n");
    expect("action hit", "0 ann action clip=idle\n"
                         "60 ann hit\n");
}

TEST(taking_matter_has_a_gesture_unless_the_hands_are_busy)
{
    given("0 ann spawn x=0 z=0\n"
          "10 vial spawn matter=blood_vial x=0 z=0\n"
          "50 ann emote emote=wave\n"
          "60 more spawn matter=blood_vial x=0 z=0\n"
          "70 vial despawn\n"
          "70 more despawn\n");
    expect("action picked_up", "0 ann action\n"
                               "10 vial picked_up\n"
                               "10 ann action channel=0 clip=pickup_matter\n"
                               "50 ann action clip=exp_wave\n"
                               "60 more picked_up\n");
}
