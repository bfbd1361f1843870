/* The gfx and sfx of a switch. */
#include "support/story.h"

TEST(each_phase_and_the_change_has_its_cue)
{
    given("0 ann spawn x=10 z=20\n"
          "0 ann switch form=wolf\n");
    expect("gfx",
           "0 ann gfx stage=cue path=gfx/switch/flicker.gfx instance=1 x=10 z=20 color=#e5533d "
           "ends_tick=15\n"
           "15 ann gfx stage=cue path=gfx/switch/warp.gfx instance=2 ends_tick=21\n"
           "21 ann gfx stage=cue path=gfx/switch/settle.gfx instance=3 ends_tick=30\n"
           "30 ann gfx stage=cue path=gfx/switch/burst.gfx instance=4 color=#e5533d ends_tick=0\n");
    expect("sfx", "0 ann sfx path=sfx/switch/tension looping=false stop=false\n"
                  "15 ann sfx path=sfx/switch/warp\n"
                  "21 ann sfx path=sfx/switch/settle\n"
                  "30 ann sfx path=sfx/form/wolf_heavy\n");
}

TEST(an_interruption_scatters_in_the_present_color_and_ends_the_windup_cue)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "5 ann damage amount=1\n");
    expect("gfx", "0 ann gfx stage=cue instance=1\n"
                  "5 ann gfx stage=cue path=gfx/switch/scatter.gfx color=#e9c46a\n"
                  "5 ann gfx stage=end path=gfx/switch/flicker.gfx instance=1\n");
    expect("sfx", "0 ann sfx path=sfx/switch/tension\n"
                  "5 ann sfx path=sfx/switch/snap stop=false\n"
                  "5 ann sfx path=sfx/switch/tension stop=true\n");
}

TEST(death_in_the_tick_of_a_request_still_ends_the_windup_cue)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "0 ann damage amount=100\n");
    expect("gfx", "0 ann gfx stage=cue instance=1\n"
                  "0 ann gfx stage=end instance=1\n");
}

TEST(a_forms_own_gfx_and_sfx_replace_the_shared_ones_separately)
{
    with_rules("forms: {wolf: {cues: {windup: {gfx: fur, hook: head, scale_percent: 150}}}, mist: "
               "{cues: {windup: {sfx: hiss, sfx_delay_ms: 40}}}}");
    given_for(1, "0 ann spawn\n"
                 "0 bob spawn\n"
                 "0 ann switch form=wolf\n"
                 "0 bob switch form=mist\n");
    expect("gfx sfx", "0 ann gfx path=fur hook=head scale_percent=150\n"
                      "0 ann sfx path=sfx/switch/tension delay_ms=0\n"
                      "0 bob gfx path=gfx/switch/flicker.gfx scale_percent=100\n"
                      "0 bob sfx path=hiss delay_ms=40\n");
}

TEST(an_empty_cue_and_a_refusal_play_nothing)
{
    with_rules("switch: {cues: {windup: {gfx: '', sfx: ''}}}");
    given_for(15, "0 ann spawn\n"
                  "0 ann switch form=human\n"
                  "1 ann switch form=wolf\n");
    expect("phase gfx sfx", "1 ann phase phase=windup\n");
}
