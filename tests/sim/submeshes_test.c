/* Submesh visibility. A frame is 2 ticks. */
#include "support/story.h"

TEST(an_entry_covers_its_frames_and_hides_before_it_shows)
{
    with_rules(
        "models: {imp: {hidden: [cup], clips: [{name: pickup, length_ms: 1000, visibility: [\n"
        "  {start_frame: 5, end_frame: 9, hide: [sword, hat, cape], show: [hat, cup]},\n"
        "  {start_frame: 20, hide: [hat]}]}]}}");
    given("0 ann spawn model=imp\n"
          "100 ann play_action action=pickup\n");
    expect("submesh", "0 ann submesh show= hide=cup\n"
                      "110 ann submesh show=cup hide=sword,cape\n"
                      "120 ann submesh show=sword,cape hide=cup\n"
                      "140 ann submesh show= hide=hat\n"
                      "160 ann submesh show=hat hide=\n");
}

TEST(a_later_entry_wins_at_the_clips_speed_until_it_is_stopped)
{
    with_rules("models: {imp: {clips: [{name: attack_1, length_ms: 1000, visibility: [\n"
               "  {hide: [hat, cape]}, {start_frame: 10, show: [hat]}]}]}}");
    given("0 ann spawn model=imp attack_speed=100\n"
          "10 ann attack\n"
          "25 ann stop_action\n");
    expect("submesh", "10 ann submesh hide=hat,cape\n"
                      "20 ann submesh show=hat\n"
                      "25 ann submesh show=cape\n");
}

TEST(nothing_changes_for_two_and_a_half_frames_after_a_loop)
{
    with_rules("models: {imp: {clips: [{name: idle, length_ms: 1000, visibility: [\n"
               "  {end_frame: 1, hide: [blink]}, {start_frame: 20, hide: [hat]}]}]}}");
    given_for(126, "0 ann spawn model=imp\n");
    expect("submesh", "0 ann submesh hide=blink\n"
                      "4 ann submesh show=blink\n"
                      "40 ann submesh hide=hat\n"
                      "65 ann submesh show=hat hide=\n"
                      "100 ann submesh hide=hat\n"
                      "125 ann submesh show=hat hide=\n");
}

#define X8(text) text text text text text text text text
#define LONG(letter) X8(X8(letter))

TEST(a_long_list_takes_several_events_and_a_new_model_undoes_it)
{
    with_rules("models: {rock: {}, imp: {hidden: [" LONG("a") "," LONG("b") "," LONG("c") "," LONG(
        "d") "]}}");
    given("0 ann spawn model=imp\n"
          "5 ann set_model model=rock\n");
    expect("submesh", "0 ann submesh hide=" LONG("a") "," LONG("b") "," LONG(
                          "c") "\n"
                               "0 ann submesh hide=" LONG(
                                   "d") "\n"
                                        "5 ann submesh show=" LONG("a") "," LONG("b") "," LONG(
                                            "c") "\n"
                                                 "5 ann submesh show=" LONG("d") "\n");
}
