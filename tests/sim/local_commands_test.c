/* The commands with which a director stages clips and effects, as in a preview scene. */
#include "support/story.h"

TEST(set_model_picks_a_body_by_profession_and_gender_or_by_name)
{
    with_pack("wuxia");
    given("0 ann spawn profession=warrior\n"
          "1 ann set_model profession=mage gender=female\n"
          "2 ann set_model gender=male\n"
          "3 ann set_model model=山贼\n"
          "4 ann set_model profession=pirate gender=female\n"
          "5 ann set_model\n");
    expect("shape_changed rejected",
           "1 ann shape_changed shape=0 model_path=models/players/形象/法师女/躯干/法师女.ecm\n"
           "2 ann shape_changed model=法师男\n"
           "3 ann shape_changed model=山贼\n"
           "4 ann rejected reason=unknown_name\n"
           "5 ann shape_changed model=法师男\n");
}

TEST(set_model_keeps_the_body_of_one_with_no_profession)
{
    with_pack("wuxia");
    given("0 ann spawn model=山贼\n"
          "1 ann set_model gender=female\n"
          "2 ann set_model model=\"\"\n");
    expect("shape_changed", "2 ann shape_changed model=\n");
}

TEST(play_action_takes_any_channel_and_only_known_actions)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "1 ann play_action action=run\n"
          "2 ann play_action action=attack_1 restart=false channel=1\n"
          "3 ann play_action action=moonwalk\n");
    expect("action rejected sfx attack_started moved",
           "0 ann action\n"
           "1 ann action channel=1 clip=奔跑_单手剑\n"
           "2 ann action channel=1 clip=普攻1_单手剑\n"
           "3 ann rejected reason=unknown_name\n"
           "32 ann action channel=1 clip=站立_单手剑\n");
}

TEST(a_skills_clips_can_be_played_alone)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "10 ann play_skill_cast skill=fireball\n"
          "50 ann play_skill_attack skill=fireball attack_speed=100 no_fx=true\n"
          "100 ann play_skill_attack skill=combo section=3\n"
          "200 ann play_skill_attack skill=combo section=4\n"
          "201 ann play_skill_attack skill=nap\n"
          "202 ann play_skill_cast skill=nap\n");
    expect("action rejected gfx sfx attack_started skill_phase",
           "0 ann action\n"
           "10 ann action clip=火球_单手剑_吟唱_ ends_tick=34\n"
           "50 ann action clip=火球_单手剑_施放起_ speed_percent=200 no_fx=true\n"
           "59 ann action clip=火球_单手剑_施放落_ blend_ms=0 ends_tick=71 no_fx=true\n"
           "100 ann action clip=三连斩_单手剑_施放起__3\n"
           "124 ann action clip=三连斩_单手剑_施放落__3\n"
           "200 ann rejected reason=unknown_name\n"
           "201 ann rejected reason=unknown_skill\n"
           "202 ann rejected reason=unknown_skill\n");
}

TEST(a_staged_skill_shows_everything_from_its_launch_and_costs_nothing)
{
    with_pack("wuxia");
    without_combat_idle();
    given(
        "0 ann spawn x=1000 z=2000\n"
        "10 ann play_attack_effect skill=fireball level=1 damage=0 modifiers=0 attack_speed=50\n");
    expect("action", "0 ann action\n"
                     "10 ann action clip=火球_空手_施放起_\n"
                     "28 ann action clip=火球_空手_施放落_\n");
    expect("gfx attack_started attack_signaled attack_finished",
           "10 ann attack_started skill=fireball target=0\n"
           "28 ann gfx stage=fly to_x=1000 to_z=2000\n"
           "29 ann attack_signaled\n"
           "29 ann gfx stage=end\n"
           "29 ann gfx stage=hit x=1000 z=2000\n"
           "29 ann gfx stage=ground\n"
           "59 ann gfx stage=end\n"
           "89 ann attack_finished cancelled=false\n"
           "89 ann gfx stage=end\n");
    expect("energy skill hit sfx", "0 ann energy energy=100\n"
                                   "29 ann sfx path=skill/fire/burst\n");
}

TEST(a_staged_attack_deals_only_the_damage_given_at_any_range)
{
    with_pack("wuxia");
    given("0 ann spawn x=0 z=-15000\n"
          "0 bob spawn x=0 z=15000\n"
          "10 ann play_attack_effect target=bob damage=5 modifiers=1\n"
          "100 ann play_attack_effect skill=fireball target=bob damage=7\n"
          "300 ann play_attack_effect target=bob\n");
    expect("hit status_applied rejected", "16 bob hit by=ann damage=5 modifiers=1\n"
                                          "208 bob hit damage=7 modifiers=0\n");
}
