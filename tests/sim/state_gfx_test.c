/* What a status shows while it lasts. */
#include "support/story.h"

static void with_auras(void)
{
    with_rules("statuses:\n"
               "  brief: {duration_ms: 500, gfx: {path: glow, hook: head, scale_percent: 80}}\n"
               "  long: {duration_ms: 1000, max_stacks: 2, gfx: {path: glow, hook: head}}\n"
               "  low: {gfx: {path: glow, hook: foot}}\n"
               "  edge: {gfx: {path: glow, hook: head, on_weapon: true}}\n"
               "  own: {gfx: {path: own, shape_mask: 1}}\n"
               "  beast: {gfx: {path: beast, shape_mask: 2}}\n"
               "  dummy: {gfx: {path: dummy, shape_mask: 4}}\n");
}

TEST(statuses_that_share_a_key_show_it_once_until_the_last_ends)
{
    with_auras();
    given("0 ann spawn\n"
          "10 ann apply_status status=brief\n"
          "20 ann apply_status status=long\n"
          "30 ann apply_status status=long\n");
    expect("gfx", "10 ann gfx stage=state path=glow hook=head instance=1 scale_percent=80\n"
                  "90 ann gfx stage=end path=glow hook=head instance=1\n");
}

TEST(another_hook_or_the_weapon_or_another_bearer_is_another_key)
{
    with_auras();
    given("0 ann spawn\n"
          "0 bob spawn\n"
          "1 ann apply_status status=brief\n"
          "2 ann apply_status status=low\n"
          "3 ann apply_status status=edge\n"
          "4 bob apply_status status=brief\n"
          "50 ann remove_status status=edge\n");
    expect("gfx", "1 ann gfx stage=state hook=head on_weapon=false instance=1\n"
                  "2 ann gfx stage=state hook=foot instance=2\n"
                  "3 ann gfx stage=state hook=head on_weapon=true instance=3\n"
                  "4 bob gfx stage=state instance=4\n"
                  "31 ann gfx stage=end instance=1\n"
                  "34 bob gfx stage=end instance=4\n"
                  "50 ann gfx stage=end instance=3 on_weapon=true\n");
}

TEST(a_change_of_shape_keeps_those_that_their_masks_allow)
{
    with_auras();
    given("0 ann spawn\n"
          "1 ann apply_status status=low\n"
          "1 ann apply_status status=own\n"
          "1 ann apply_status status=beast\n"
          "1 ann apply_status status=dummy\n"
          "10 ann transform shape=0x41\n"
          "20 ann transform shape=0x81\n"
          "30 ann transform shape=0\n");
    expect("gfx", "1 ann gfx stage=state path=glow\n"
                  "1 ann gfx stage=state path=own\n"
                  "10 ann gfx stage=end path=own\n"
                  "10 ann gfx stage=state path=beast\n"
                  "20 ann gfx stage=end path=beast\n"
                  "20 ann gfx stage=state path=dummy\n"
                  "30 ann gfx stage=end path=dummy\n"
                  "30 ann gfx stage=state path=own\n");
}

TEST(death_and_despawning_end_them)
{
    with_auras();
    given("0 ann spawn\n"
          "0 bob spawn\n"
          "1 ann apply_status status=low\n"
          "1 bob apply_status status=edge\n"
          "10 ann damage amount=100\n"
          "20 bob despawn\n");
    expect("gfx", "1 ann gfx stage=state instance=1\n"
                  "1 bob gfx stage=state instance=2\n"
                  "10 ann gfx stage=end instance=1\n"
                  "20 bob gfx stage=end instance=2\n");
}
