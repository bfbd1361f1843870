/* The three channels and their queues. In the arena a clip has its action's name, and 30 ticks. */
#include "support/story.h"

TEST(a_clip_replaces_only_what_its_own_channel_holds)
{
    given("0 ann spawn\n"
          "5 ann play_action action=pickup\n"
          "6 ann play_action action=exp_wave queue=true\n"
          "7 ann play_action action=run\n"
          "8 ann play_action action=wounded\n"
          "9 ann play_action action=attack_toss blend_ms=0\n");
    expect("action",
           "0 ann action channel=1 clip=idle looping=true ends_tick=0 blend_ms=200\n"
           "5 ann action channel=0 clip=pickup looping=false ends_tick=35 speed_percent=100\n"
           "7 ann action channel=1 clip=run looping=true\n"
           "8 ann action channel=2 clip=wounded ends_tick=38\n"
           "9 ann action channel=0 clip=attack_toss blend_ms=0 ends_tick=39\n");
}

TEST(without_restart_a_clip_that_is_playing_carries_on)
{
    given("0 ann spawn\n"
          "5 ann play_action action=pickup restart=false\n"
          "10 ann play_action action=pickup restart=false\n"
          "15 ann play_action action=pickup\n"
          "20 ann play_action action=exp_nod restart=false\n");
    expect("action", "0 ann action\n"
                     "5 ann action clip=pickup\n"
                     "15 ann action clip=pickup ends_tick=45\n"
                     "20 ann action clip=exp_nod\n");
}

TEST(without_restart_a_clip_plays_again_in_the_tick_that_it_ends)
{
    given("0 ann spawn\n"
          "5 ann play_action action=pickup\n"
          "35 ann play_action action=pickup restart=false\n");
    expect("action", "0 ann action\n"
                     "5 ann action ends_tick=35\n"
                     "35 ann action clip=pickup ends_tick=65\n");
}

TEST(queued_clips_follow_in_order_with_their_own_blends)
{
    with_rules("timeline: {blend_ms: 80}\n"
               "clips: {pickup: 100}\n");
    given("0 ann spawn\n"
          "5 ann play_action action=pickup queue=true\n"
          "5 ann play_action action=exp_nod queue=true blend_ms=10\n"
          "6 ann play_action action=exp_wave queue=true\n");
    expect("action", "0 ann action blend_ms=80\n"
                     "5 ann action clip=pickup ends_tick=11\n"
                     "11 ann action clip=exp_nod blend_ms=10 ends_tick=41\n"
                     "41 ann action clip=exp_wave blend_ms=80\n");
}

TEST(force_stop_ends_the_playing_clip_and_keeps_the_queue)
{
    given("0 ann spawn\n"
          "5 ann play_action action=run\n"
          "6 ann play_action action=landon queue=true\n"
          "100 ann play_action action=revive queue=true force_stop=true\n");
    expect("action", "0 ann action\n"
                     "5 ann action clip=run\n"
                     "100 ann action clip=landon\n"
                     "130 ann action clip=revive\n"
                     "160 ann action clip=idle looping=true\n");
}

TEST(the_resting_clip_gives_way_to_a_queued_one)
{
    given("0 ann spawn\n"
          "5 ann play_action action=landon queue=true\n");
    expect("action", "0 ann action clip=idle\n"
                     "5 ann action channel=1 clip=landon\n"
                     "35 ann action channel=1 clip=idle\n");
}

TEST(stopping_empties_a_channel_and_the_lower_one_rests)
{
    given("0 ann spawn\n"
          "1 ann play_action action=pickup\n"
          "1 ann play_action action=exp_nod queue=true\n"
          "1 ann play_action action=run\n"
          "1 ann play_action action=wounded\n"
          "5 ann stop_action channel=0\n"
          "6 ann stop_action channel=0\n"
          "9 ann stop_action\n");
    expect("action", "0 ann action\n"
                     "1 ann action channel=0\n"
                     "1 ann action channel=1\n"
                     "1 ann action channel=2\n"
                     "5 ann action channel=0 clip= blend_ms=200\n"
                     "9 ann action channel=1 clip=idle\n"
                     "9 ann action channel=2 clip=\n");
}

TEST(a_channel_holds_eight_clips)
{
    given_for(33, "0 ann spawn\n"
                  "1 ann play_action action=pickup\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "1 ann play_action action=pickup queue=true\n"
                  "2 ann play_action action=pickup queue=true\n"
                  "3 ann play_action action=wounded queue=true\n"
                  "32 ann play_action action=pickup queue=true\n");
    expect("rejected", "2 ann rejected command=play_action reason=full\n");
}

TEST(flag_mode_2_silences_one_clip_and_3_those_queued_behind_it_too)
{
    with_rules("actions: {hush: {no_fx: true}}\n");
    given("0 ann spawn\n"
          "1 ann play_action action=pickup flag_mode=2\n"
          "1 ann play_action action=exp_nod queue=true\n"
          "100 ann play_action action=pickup flag_mode=3\n"
          "100 ann play_action action=exp_nod queue=true\n"
          "200 ann play_action action=pickup flag_mode=1\n"
          "201 ann play_action action=pickup no_fx=true\n"
          "202 ann play_action action=hush\n");
    expect("action", "0 ann action no_fx=false\n"
                     "1 ann action no_fx=true\n"
                     "31 ann action no_fx=false\n"
                     "100 ann action no_fx=true\n"
                     "130 ann action no_fx=true\n"
                     "200 ann action no_fx=false\n"
                     "201 ann action no_fx=true\n"
                     "202 ann action no_fx=true\n");
}

TEST(a_wound_interrupts_nothing)
{
    with_pack("wuxia");
    without_combat_idle();
    given("0 ann spawn\n"
          "10 ann cast skill=fireball\n"
          "20 ann damage amount=1\n");
    expect("action", "0 ann action\n"
                     "10 ann action channel=0 ends_tick=34\n"
                     "20 ann action channel=2 clip=受伤_空手 ends_tick=38\n"
                     "34 ann action channel=0 clip=火球_空手_施放起_\n"
                     "52 ann action channel=0 clip=火球_空手_施放落_\n");
}

TEST(a_loop_follows_a_change_of_weapon)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "5 ann equip weapon=bow\n"
          "10 ann play_action action=run\n"
          "15 ann equip weapon=\"\"\n"
          "20 ann stance stance=sit\n"
          "25 ann equip weapon=axe\n");
    expect("action", "0 ann action clip=站立_单手剑\n"
                     "5 ann action channel=1 clip=站立_弓 looping=true\n"
                     "10 ann action clip=奔跑_弓\n"
                     "15 ann action clip=奔跑_空手\n"
                     "20 ann action clip=打坐_通用\n");
}
