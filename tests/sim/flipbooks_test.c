/* Flipbook frames. A second is 60 ticks. */
#include "support/story.h"

static void with_face(const char *model)
{
    with_rules("timeline: {action_clip: '{prefix}'}\n"
               "actions: {joke: {prefix: Joke}, dance: {prefix: Dance}}\n");
    with_rules(model);
}

TEST(the_frame_is_the_last_key_reached_and_the_default_once_the_clip_ends)
{
    with_face("models: {imp: {flipbook: {default_frame: 7}, clips: [{name: Joke, length_ms: 2000,\n"
              "  flipbook: {times: [0, 0.25, 0.5, 0.501], values: [7, 5, 2, 3]}}]}}");
    given("0 ann spawn model=imp\n"
          "10 ann play_action action=joke\n");
    expect("flipbook", "0 ann flipbook frame=7\n"
                       "40 ann flipbook frame=5\n"
                       "70 ann flipbook frame=2\n"
                       "71 ann flipbook frame=3\n"
                       "130 ann flipbook frame=7\n");
    ck_assert(!story_entity("ann")->is_animated);
}

TEST(the_first_key_shows_before_its_time_and_stopping_resets_the_frame)
{
    with_face("models: {imp: {clips: [{name: Joke, length_ms: 2000,\n"
              "  flipbook: {times: [0.5, 0.75], values: [4, 6]}}]}}");
    given("0 ann spawn model=imp\n"
          "10 ann play_action action=joke\n"
          "80 ann stop_action channel=0\n");
    expect("flipbook", "10 ann flipbook frame=4\n"
                       "80 ann flipbook frame=0\n");
}

TEST(keys_follow_the_clips_speed)
{
    with_rules("models: {imp: {clips: [{name: attack_1, length_ms: 1000,\n"
               "  flipbook: {times: [0, 0.5], values: [1, 2]}}]}}");
    given("0 ann spawn model=imp attack_speed=100\n"
          "10 ann attack\n");
    expect("flipbook", "10 ann flipbook frame=1\n"
                       "25 ann flipbook frame=2\n"
                       "40 ann flipbook frame=0\n");
}

TEST(a_loop_repeats_its_keys_under_any_clip_that_has_none)
{
    with_face("models: {imp: {clips: [\n"
              "  {name: idle, length_ms: 1000, flipbook: {times: [0, 0.5], values: [1, 2]}},\n"
              "  {name: Joke, length_ms: 100, flipbook: {times: [0], values: [9]}},\n"
              "  {name: wounded, length_ms: 200, flipbook: {times: [0], values: [8]}}]}}");
    given_for(91, "0 ann spawn model=imp\n"
                  "20 ann emote emote=wave\n"
                  "70 ann play_action action=joke\n"
                  "71 ann play_action action=wounded\n");
    expect("flipbook", "0 ann flipbook frame=1\n"
                       "30 ann flipbook frame=2\n"
                       "60 ann flipbook frame=1\n"
                       "70 ann flipbook frame=9\n"
                       "76 ann flipbook frame=8\n"
                       "83 ann flipbook frame=1\n"
                       "90 ann flipbook frame=2\n");
}

TEST(death_holds_its_last_key_and_a_clip_of_no_length_has_reached_them_all)
{
    with_rules("models: {imp: {clips: [\n"
               "  {name: idle, length_ms: 0, flipbook: {times: [0, 1], values: [1, 2]}},\n"
               "  {name: death, length_ms: 500, flipbook: {times: [0, 1], values: [3, 4]}}]}}");
    given_for(150, "0 ann spawn model=imp\n"
                   "10 ann damage amount=100\n");
    expect("flipbook", "0 ann flipbook frame=2\n"
                       "10 ann flipbook frame=3\n"
                       "40 ann flipbook frame=4\n");
}

TEST(a_graph_names_its_clips_by_hash_and_comes_before_their_own_keys)
{
    with_face("models: {imp: {\n"
              "  clips: [{name: Joke, length_ms: 1000, flipbook: {times: [0], values: [9]}},\n"
              "    {name: Dance, length_ms: 2000}, {name: idle, length_ms: 100}],\n"
              "  flipbook: {graphs: [{clips: [deadbeef], times: [0], values: [8]},\n"
              "    {clips: [c21e3446, F815289C], times: [0, 0.25], values: [1, 2]}]}}}");
    given_for(150, "0 ann spawn model=imp\n"
                   "10 ann play_action action=joke\n"
                   "100 ann set_dancing\n");
    expect("flipbook", "10 ann flipbook frame=1\n"
                       "25 ann flipbook frame=2\n"
                       "70 ann flipbook frame=0\n"
                       "100 ann flipbook frame=1\n"
                       "130 ann flipbook frame=2\n");
}

TEST(a_graph_takes_its_length_from_the_packs_clips_if_the_model_lists_none)
{
    with_pack("wuxia");
    given_for(60, "0 ann spawn npc=bandit\n"
                  "10 ann damage amount=1\n");
    expect("flipbook", "10 ann flipbook frame=2\n"
                       "28 ann flipbook frame=1\n"
                       "40 ann flipbook frame=0\n");
}

TEST(a_flipbook_cycles_at_its_own_speed_until_the_model_changes)
{
    with_rules("models: {torch: {flipbook: {cycle_frames: 3, cycle_frames_per_s: 12}}, rock: {}}");
    given("0 ann spawn model=torch\n"
          "22 ann set_model model=rock\n");
    expect("flipbook", "5 ann flipbook frame=1\n"
                       "10 ann flipbook frame=2\n"
                       "15 ann flipbook frame=0\n"
                       "20 ann flipbook frame=1\n"
                       "22 ann flipbook frame=0\n");
}

TEST(the_swarm_has_all_three_tracks_when_it_dies)
{
    given_for(99, "0 ann spawn npc=swarm\n"
                  "20 ann damage amount=20\n");
    expect("flipbook submesh anchor", "0 ann anchor height_mm=900\n"
                                      "20 ann flipbook frame=1\n"
                                      "23 ann anchor height_mm=838\n"
                                      "32 ann flipbook frame=2\n"
                                      "32 ann submesh hide=wings\n"
                                      "35 ann anchor height_mm=588\n"
                                      "47 ann anchor height_mm=400\n");
}
