/* The heights of nameplates. A man's half-height is 900, and a woman's 850. */
#include <stdio.h>

#include "support/story.h"

#define HOOK "hooks: [{name: HH_Hand, height_mm: 1}, {name: HH_Head, height_mm: 1500}], "
#define BONE "top_bone: {name: crest, height_mm: 1600}, "
#define BOUNDS "bounds: {min_y: 200, max_y: 2200}, "
#define UNITY "anchor: {unity_order: true, hook_offset_mm: 200, extra_mm: 30"
#define OFFSETS "anchor: {hook_offset_mm: 200, extra_mm: 30"

/* In wuxia, the booth's half-height is 1200 and the chariot's 1000. */
static const struct {
    const char *model;
    const char *spawn;
    const char *stance;
    int height_mm;
} cases[] = {
    {"", "", "stand", 1800 + 100},
    {"", "gender=female", "stand", 1700},
    {HOOK BONE BOUNDS OFFSETS "}", "model=imp", "stand", 1800 + 100},
    {"", "", "booth", 900 + 1380},
    {"", "gender=female", "booth", 850 + 1380},
    {"", "", "chariot", 900 + 2000 + 100},
    {"", "gender=female", "chariot", 850 + 2000},
    {BOUNDS, "model=imp", "ride", 2200},
    {"", "", "ride", 1800},
    {"", "profession=warrior", "sit", 1900},
    {"", "profession=ghost", "sit", 1900 + 900},
    {"", "profession=monk gender=female", "sit", 1700 + 425},
    {"", "profession=yeying", "sit", 1900 + 900},
    {"", "profession=yuexian gender=female", "sit", 1700 + 850},
    {"", "profession=yeying", "flysword", 1900 + 450},
    {"", "profession=yuexian gender=female", "flysword", 1700 + 425},
    {"", "profession=yeying", "jump", 1900},
    {"", "profession=ghost", "flysword", 1900},

    {HOOK BONE BOUNDS UNITY "}", "model=imp", "stand", 1500 + 200 + 30},
    {HOOK BONE BOUNDS UNITY "}", "model=imp", "booth", 1500 + 200 + 30},
    {HOOK UNITY ", hook: HH_Hand}", "model=imp", "stand", 1 + 200 + 30},
    {BONE BOUNDS UNITY "}", "model=imp", "stand", 2200 + 30},
    {BOUNDS UNITY ", uses_bounds: false}", "model=imp", "stand", 1800 + 100 + 30},
    {UNITY "}", "model=imp gender=female", "stand", 1700 + 30},
    {UNITY ", lifts_men: false}", "model=imp", "stand", 1800 + 30},

    {HOOK BONE BOUNDS OFFSETS "}", "npc=bandit model=imp", NULL, 1500 + 200 + 30},
    {HOOK BONE BOUNDS OFFSETS ", hook: ''}", "npc=bandit model=imp", NULL, 1600 + 30},
    {BONE BOUNDS OFFSETS "}", "npc=bandit model=imp", NULL, 1600 + 30},
    {BOUNDS OFFSETS "}", "npc=bandit model=imp", NULL, 2200 + 30},
    {OFFSETS ", root_mm: 1234}", "npc=bandit model=imp", NULL, 1234 + 30},
    {"", "npc=bandit model=imp", NULL, 2000},
    {"", "npc=bandit model=", NULL, 2000},

    {HOOK BONE BOUNDS, "matter=lingzhi model=imp", NULL, 2200 + 50},
    {BOUNDS "anchor: {from_center: true}", "matter=lingzhi model=imp", NULL, 1200 + 1300},
    {"anchor: {from_center: true}", "matter=lingzhi model=imp", NULL, 600},
    {"", "matter=lingzhi model=", NULL, 600},
};

TEST_EACH(each_branch_gives_its_height, i, FS_COUNT(cases))
{
    char text[512];
    with_pack("wuxia");
    snprintf(text, sizeof text, "models: {imp: {%s}}", cases[i].model);
    with_rules(text);
    snprintf(text, sizeof text, "0 ann spawn %s\n%s%s\n", cases[i].spawn,
             cases[i].stance ? "0 ann stance stance=" : "", cases[i].stance ? cases[i].stance : "");
    given_for(1, text);
    snprintf(text, sizeof text, "0 ann anchor height_mm=%d\n", cases[i].height_mm);
    expect("anchor rejected", text);
}

TEST(with_no_model_a_booth_is_the_box_and_a_chariot_is_the_dummy_shape)
{
    with_rules("models: {tank: {dummy_id: 1, bounds: {max_y: 3000}}}");
    given("0 ann spawn\n"
          "1 ann stance stance=booth\n"
          "2 ann stance stance=chariot\n"
          "3 ann transform shape=0x81\n"
          "4 ann stance stance=stand\n");
    expect("anchor", "0 ann anchor height_mm=1900\n"
                     "1 ann anchor height_mm=1800\n"
                     "2 ann anchor height_mm=1900\n"
                     "3 ann anchor height_mm=4000\n"
                     "4 ann anchor height_mm=1900\n");
}

TEST(it_is_sent_only_on_a_change_even_one_with_no_event_of_its_own)
{
    given("0 ann spawn x=0 z=0\n"
          "5 ann stance stance=wing\n"
          "6 ann move dir=0\n"
          "50 ann set_model gender=female\n");
    expect("anchor shape_changed", "0 ann anchor height_mm=1900\n"
                                   "50 ann anchor height_mm=1700\n");
    ck_assert(!story_entity("ann")->is_animated);
}

TEST(a_slow_curve_is_sent_at_each_50_mm)
{
    with_rules("models: {imp: {" HOOK "anchor: {unity_order: true, hook_offset_mm: 200},\n"
               "  clips: [{name: idle, length_ms: 2000,\n"
               "    heights: [{at_ms: 500, height_mm: 1500}, {at_ms: 1500, height_mm: 1620}]}]}}");
    given_for(121, "0 ann spawn model=imp\n");
    expect("anchor", "0 ann anchor height_mm=1700\n"
                     "55 ann anchor height_mm=1750\n"
                     "80 ann anchor height_mm=1800\n"
                     "120 ann anchor height_mm=1700\n");
}

TEST(a_fast_curve_is_sent_five_times_a_second_and_settles_after_its_clip)
{
    with_rules("models: {imp: {" BONE "clips: [{name: pickup, length_ms: 500,\n"
               "  heights: [{at_ms: 0, height_mm: 1600}, {at_ms: 500, height_mm: 3100}]}]}}");
    given("0 ann spawn npc=swarm model=imp\n"
          "100 ann play_action action=pickup\n");
    expect("anchor", "0 ann anchor height_mm=1600\n"
                     "101 ann anchor height_mm=1650\n"
                     "113 ann anchor height_mm=2250\n"
                     "125 ann anchor height_mm=2850\n"
                     "137 ann anchor height_mm=1600\n");
    ck_assert(!story_entity("ann")->is_animated);
}
