/* The lower channel's loop, and the run sound. A human's full speed is the threshold, 5000 mm/s. */
#include <stdio.h>

#include "support/story.h"

TEST(it_runs_at_the_threshold_walks_below_it_and_idles_at_rest)
{
    with_rules("forms: {wolf: {speed_mm_per_s: 4999}}");
    given("0 ann spawn x=0 z=0\n"
          "0 bob spawn x=0 z=0 form=wolf\n"
          "10 ann move dir=0\n"
          "10 bob move dir=0\n"
          "20 ann move dir=0 speed_percent=99\n"
          "25 ann move dir=9000 speed_percent=10\n"
          "30 ann move speed_percent=0\n"
          "30 bob despawn\n");
    expect("action", "0 ann action channel=1 clip=idle action=stand looping=true\n"
                     "0 bob action clip=idle\n"
                     "10 ann action channel=1 clip=run action=run looping=true\n"
                     "10 bob action clip=walk\n"
                     "20 ann action channel=1 clip=walk action=walk looping=true\n"
                     "30 ann action clip=idle\n");
}

TEST(no_direction_at_the_threshold_turns_a_run_into_a_walk)
{
    fs_buffer scenario = {0};
    fs_buffer_print(&scenario, "0 ann spawn x=0 z=0\n");
    for (int tick = 0; tick < 360; tick++)
        fs_buffer_print(&scenario, "%d ann move dir=%d\n", tick, tick * 100 + tick % 7);
    given_for(360, (const char *)scenario.data);
    expect("action", "0 ann action clip=run\n");
    fs_buffer_free(&scenario);
}

TEST(a_model_has_its_own_threshold_and_with_none_it_always_runs)
{
    with_rules("models: {sprinter: {locomotion: {run_threshold_mm_per_s: 0}},\n"
               "  plodder: {locomotion: {run_threshold_mm_per_s: 5001}}}");
    given_for(1, "0 ann spawn x=0 z=0 model=sprinter\n"
                 "0 bob spawn x=0 z=0 model=plodder\n"
                 "0 ann move dir=0 speed_percent=1\n"
                 "0 bob move dir=0\n");
    expect("action", "0 ann action clip=run\n"
                     "0 bob action clip=walk\n");
}

TEST(death_beats_moving_beats_dance_beats_combat_beats_idle)
{
    given("0 ann spawn x=0 z=0\n"
          "10 ann damage amount=1\n"
          "20 ann set_dancing\n"
          "50 ann move dir=0\n"
          "60 ann move speed_percent=0\n"
          "70 ann set_dancing dancing=false\n"
          "80 ann set_dancing\n"
          "90 ann move dir=0\n"
          "100 ann damage amount=99\n");
    expect("action", "0 ann action clip=idle\n"
                     "10 ann action clip=wounded\n"
                     "10 ann action clip=combat_idle looping=true\n"
                     "20 ann action clip=dance looping=true\n"
                     "50 ann action clip=run\n"
                     "60 ann action clip=dance\n"
                     "70 ann action clip=combat_idle\n"
                     "80 ann action clip=dance\n"
                     "90 ann action clip=run\n"
                     "100 ann action clip=death looping=false ends_tick=0\n"
                     "280 ann action clip=revive\n"
                     "310 ann action clip=idle\n");
}

TEST(combat_lasts_five_seconds_from_the_latest_attack)
{
    given("0 ann spawn\n"
          "10 ann attack\n"
          "100 ann attack\n");
    expect("action", "0 ann action\n"
                     "10 ann action clip=attack_1\n"
                     "10 ann action clip=combat_idle\n"
                     "100 ann action clip=attack_2\n"
                     "400 ann action clip=idle\n");
}

static const struct {
    const char *clips;
    const char *command;
    const char *events;
} fallbacks[] = {
    {"{name: idle_01, length_ms: 1}, {name: idle, length_ms: 1}", "face facing=1",
     "0 ann action clip=idle\n"},
    {"{name: idle_01, length_ms: 1}", "face facing=1", "0 ann action clip=idle_01\n"},
    {"{name: Idle, length_ms: 1}", "face facing=1", "0 ann action clip=Idle\n"},
    {"{name: Idle, length_ms: 1}, {name: idle, length_ms: 1}", "face facing=1",
     "0 ann action clip=idle\n"},
    {"{name: other, length_ms: 1}", "face facing=1", ""},
    {"{name: idle_01, length_ms: 1}", "attack",
     "0 ann action clip=idle_01\n1 ann action channel=0\n"},
    {"{name: idle, length_ms: 1}", "set_dancing", "0 ann action clip=idle\n"},
    {"{name: walk, length_ms: 1}", "move dir=0", "1 ann action clip=walk action=walk\n"},
    {"{name: run, length_ms: 1}", "move dir=0 speed_percent=5", "1 ann action clip=run\n"},
    {"{name: idle, length_ms: 1}", "damage amount=100",
     "0 ann action clip=idle\n1 ann action channel=1 clip=\n"},
};

TEST_EACH(a_clip_that_the_model_lacks_has_a_stand_in_or_is_left_out, i, FS_COUNT(fallbacks))
{
    char text[256];
    snprintf(text, sizeof text, "models: {imp: {clips: [%s]}}", fallbacks[i].clips);
    with_rules(text);
    snprintf(text, sizeof text, "0 ann spawn model=imp\n1 ann %s\n", fallbacks[i].command);
    given_for(3, text);
    expect("action rejected", fallbacks[i].events);
}

TEST(a_models_own_names_come_before_the_patterns)
{
    with_pack("wuxia");
    with_rules("models: {fox: {locomotion: {idle: Survey, combat_idle: Growl, dance: Spin,\n"
               "  death: Fall.001, walk: Trot}}}");
    given_for(9, "0 ann spawn x=0 z=0 model=fox weapon=bow\n"
                 "1 ann attack\n"
                 "2 ann set_dancing\n"
                 "3 ann move dir=0 speed_percent=50\n"
                 "4 ann move dir=0\n"
                 "5 ann equip weapon=sword\n"
                 "8 ann damage amount=100\n");
    expect("action", "0 ann action clip=Survey\n"
                     "1 ann action channel=0\n"
                     "1 ann action clip=Growl\n"
                     "2 ann action clip=Spin\n"
                     "3 ann action clip=Trot\n"
                     "4 ann action clip=奔跑_弓\n"
                     "5 ann action clip=奔跑_单手剑\n"
                     "8 ann action channel=0 clip=\n"
                     "8 ann action clip=Fall.001\n");
}

TEST(a_pack_that_names_only_its_idle_uses_it_in_combat_too)
{
    with_rules("actions: {stand: {prefix: Rest, suffix: A}}");
    given("0 ann spawn\n"
          "1 ann attack\n");
    expect("action", "0 ann action clip=Rest_A\n"
                     "1 ann action channel=0\n");
}

TEST(a_stance_keeps_its_loop_while_it_moves)
{
    given_for(40, "0 ann spawn x=0 z=0\n"
                  "5 ann stance stance=ride\n"
                  "10 ann move dir=0\n"
                  "20 ann stance stance=stand\n");
    expect("action", "0 ann action\n"
                     "5 ann action clip=ride\n"
                     "20 ann action clip=run\n");
}

TEST(setting_off_cuts_a_lower_clip_short_and_halting_does_not)
{
    given("0 ann spawn x=0 z=0\n"
          "5 ann play_action action=revive\n"
          "10 ann move dir=0\n"
          "20 ann play_action action=landon\n"
          "25 ann move speed_percent=0\n");
    expect("action", "0 ann action\n"
                     "5 ann action clip=revive\n"
                     "10 ann action clip=run\n"
                     "20 ann action clip=landon\n"
                     "50 ann action clip=idle\n");
}

TEST(locomotion_returns_only_when_every_override_is_released)
{
    given_for(99, "0 ann spawn x=0 z=0\n"
                  "1 ann override_locomotion release=true\n"
                  "5 ann override_locomotion\n"
                  "6 ann override_locomotion\n"
                  "7 ann move dir=0\n"
                  "8 ann play_action action=pickup channel=1 queue=true\n"
                  "50 ann override_locomotion release=true\n"
                  "60 ann override_locomotion release=true\n"
                  "70 ann override_locomotion\n"
                  "80 ann override_locomotion release=true\n");
    expect("action rejected", "0 ann action clip=idle\n"
                              "8 ann action channel=1 clip=pickup ends_tick=38\n"
                              "60 ann action clip=run\n");
}

TEST(an_override_outranks_stances_and_death)
{
    given_for(99, "0 ann spawn\n"
                  "5 ann override_locomotion\n"
                  "7 ann stance stance=wing\n"
                  "10 ann damage amount=100\n"
                  "20 ann override_locomotion release=true\n");
    expect("action", "0 ann action clip=idle\n"
                     "20 ann action clip=death\n");
}

TEST(the_run_sound_plays_at_any_speed_until_a_halt_a_death_or_a_despawn)
{
    with_rules("sounds: {steps: sfx/steps}\n"
               "models: {imp: {locomotion: {run_sound: steps}}}");
    given("0 ann spawn x=0 z=0 model=imp\n"
          "10 ann move dir=0 speed_percent=1\n"
          "20 ann move dir=9000\n"
          "30 ann move speed_percent=0\n"
          "40 ann move dir=0\n"
          "50 ann damage amount=100\n"
          "60 ann revive\n"
          "70 ann move dir=0\n"
          "80 ann despawn\n");
    expect("sfx", "10 ann sfx path=sfx/steps looping=true stop=false\n"
                  "30 ann sfx path=sfx/steps stop=true\n"
                  "40 ann sfx looping=true\n"
                  "50 ann sfx stop=true\n"
                  "70 ann sfx looping=true\n"
                  "80 ann sfx path=sfx/steps stop=true\n");
}

TEST(the_run_sound_follows_the_model_and_stops_in_the_air)
{
    with_rules("models: {imp: {locomotion: {run_sound: patter}},\n"
               "  ogre: {locomotion: {run_sound: stomp}}}");
    given("0 ann spawn x=0 z=0 model=imp\n"
          "0 ann move dir=0\n"
          "10 ann set_model model=ogre\n"
          "20 ann stance stance=wing\n");
    expect("sfx", "0 ann sfx path=patter looping=true\n"
                  "10 ann sfx path=patter stop=true\n"
                  "10 ann sfx path=stomp looping=true\n"
                  "20 ann sfx path=stomp stop=true\n");
}
