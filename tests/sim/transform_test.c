/* Changes of shape. */
#include <stdio.h>

#include "support/story.h"

TEST(two_bits_give_the_type_and_an_id_with_none_means_the_professions)
{
    with_pack("wuxia");
    given("0 ann spawn profession=orc\n"
          "1 ann transform shape=0x01\n"
          "2 ann transform shape=0x41\n"
          "3 ann transform shape=0x3f\n"
          "4 ann transform shape=0xc1\n"
          "5 ann transform shape=0\n"
          "6 ann transform shape=0\n");
    expect("shape_changed rejected", "1 ann shape_changed shape=65 model=orc_tiger\n"
                                     "3 ann shape_changed shape=127 model=orc_tiger\n"
                                     "4 ann rejected reason=invalid_shape\n"
                                     "5 ann shape_changed shape=0 model=妖兽男\n");
}

static const char *const professions[][3] = {
    {"hag", "orc_fox", "orc_fox2"},
    {"orc", "orc_tiger", "orc_pander"},
    {"monk", "shadow_fish_m", "shadow_fish_f"},
    {"ghost", "shadow_fish_m", "shadow_fish_f"},
    {"yeying", "yeying_reshape_m", "yeying_reshape_f"},
    {"yuexian", "yuexian_reshape_m", "yuexian_reshape_f"},
    /* It has no shapes, and so keeps its own bodies. */
    {"warrior", "武侠男", "武侠女"},
};

TEST_EACH(a_profession_has_a_shape_for_each_gender, i, FS_COUNT(professions))
{
    char text[256];
    with_pack("wuxia");
    snprintf(text, sizeof text,
             "0 ann spawn profession=%s\n"
             "1 ann transform shape=0x41\n"
             "2 ann set_model gender=female\n",
             professions[i][0]);
    given(text);
    snprintf(text, sizeof text,
             "1 ann shape_changed shape=65 model=%s\n"
             "2 ann shape_changed shape=65 model=%s\n",
             professions[i][1], professions[i][2]);
    expect("shape_changed", text);
}

TEST(a_dummy_goes_by_its_id_and_an_unlisted_one_keeps_the_body)
{
    with_pack("wuxia");
    given("0 ann spawn profession=mage gender=female\n"
          "1 ann transform shape=0x81\n"
          "2 ann transform shape=0x82\n"
          "3 ann transform shape=0x83\n"
          "4 ann transform shape=0x84\n"
          "5 ann transform shape=0xbf\n");
    expect("shape_changed",
           "1 ann shape_changed shape=129 model_path=models/players/变身/金钱蛙.ecm\n"
           "2 ann shape_changed model=婚礼童\n"
           "3 ann shape_changed model=树鸡\n"
           "4 ann shape_changed model=龙\n"
           "5 ann shape_changed shape=191 model=法师女\n");
}

TEST(a_change_of_shape_resets_the_channels)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "1 ann play_action action=pickup\n"
          "1 ann play_action action=exp_wave queue=true\n"
          "1 ann play_action action=run\n"
          "1 ann play_action action=wounded\n"
          "5 ann transform shape=0x81\n");
    expect("action", "0 ann action\n"
                     "1 ann action\n"
                     "1 ann action\n"
                     "1 ann action\n"
                     "5 ann action channel=0 clip=\n"
                     "5 ann action channel=1 clip=站立_空手\n"
                     "5 ann action channel=2 clip=\n");
}

TEST(a_form_gives_the_numbers_and_a_shape_the_body)
{
    with_pack("wuxia");
    given("0 ann spawn x=0 z=0 profession=orc\n"
          "0 bob spawn x=0 z=4500\n"
          "1 ann switch form=wolf\n"
          "5 ann transform shape=0x41\n"
          "50 ann attack facing=0\n"
          "100 ann switch form=human\n");
    expect("shape_changed form_changed hit", "5 ann shape_changed model=orc_tiger\n"
                                             "31 ann form_changed to=wolf\n"
                                             "56 bob hit damage=22\n"
                                             "130 ann form_changed to=human\n");
    ck_assert_int_eq(story_entity("ann")->shape, 0x41);
}

TEST(a_statuss_shape_covers_the_entitys_own_while_it_lasts)
{
    with_pack("wuxia");
    with_rules("statuses: {feral: {duration_ms: 500, shape: 2}}\n");
    given("0 ann spawn profession=orc\n"
          "10 ann apply_status status=frog\n"
          "20 ann transform shape=0x84\n"
          "30 ann apply_status status=feral\n");
    expect("shape_changed", "10 ann shape_changed model=金钱蛙\n"
                            "30 ann shape_changed shape=66 model=orc_tiger\n"
                            "60 ann shape_changed model=金钱蛙\n"
                            "250 ann shape_changed model=龙\n");
}

TEST(death_ends_a_statuss_shape_and_the_body_falls_once)
{
    with_pack("wuxia");
    given_for(21, "0 ann spawn profession=orc\n"
                  "10 ann apply_status status=frog\n"
                  "20 ann damage amount=100\n");
    expect("shape_changed action", "0 ann action\n"
                                   "10 ann shape_changed model=金钱蛙\n"
                                   "10 ann action action=stand\n"
                                   "20 ann shape_changed shape=0 model=妖兽男\n"
                                   "20 ann action action=grounddie\n");
}
