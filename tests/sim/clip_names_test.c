/* Clip names, to the letter. */
#include "support/story.h"

TEST(a_skill_has_a_cast_a_launch_and_a_land_clip)
{
    with_pack("wuxia");
    without_combat_idle();
    given("0 ann spawn weapon=sword attack_speed=100\n"
          "10 ann cast skill=fireball\n");
    expect("action", "0 ann action clip=站立_单手剑\n"
                     "10 ann action clip=火球_单手剑_吟唱_ speed_percent=100 ends_tick=34\n"
                     "34 ann action clip=火球_单手剑_施放起_ speed_percent=200 ends_tick=43\n"
                     "43 ann action clip=火球_单手剑_施放落_ blend_ms=0 ends_tick=55\n");
}

TEST(wings_and_flyswords_have_their_own_variants)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=bow\n"
          "1 ann stance stance=wing\n"
          "40 ann cast skill=fireball\n"
          "200 ann stance stance=flysword\n"
          "300 ann cast skill=fireball\n");
    expect("action", "0 ann action\n"
                     "1 ann action clip=起飞_弓\n"
                     "31 ann action clip=翅膀悬停_弓\n"
                     "40 ann action clip=火球_弓_空中翅膀_吟唱_\n"
                     "64 ann action clip=火球_弓_空中翅膀_施放起_\n"
                     "82 ann action clip=火球_弓_空中翅膀_施放落_\n"
                     "200 ann action clip=飞剑悬停_弓\n"
                     "300 ann action clip=火球_弓_空中飞剑_吟唱_\n"
                     "324 ann action clip=火球_弓_空中飞剑_施放起_\n"
                     "342 ann action clip=火球_弓_空中飞剑_施放落_\n");
}

TEST(a_length_comes_from_the_air_clip_or_else_from_the_ground_one)
{
    with_pack("wuxia");
    given("0 ann spawn\n"
          "1 ann stance stance=wing\n"
          "100 ann cast skill=renew\n");
    expect("skill_phase", "100 ann skill_phase phase=cast\n"
                          "136 ann skill_phase phase=launch\n"
                          "142 ann skill_phase phase=land\n"
                          "154 ann skill_phase phase=done\n");
}

TEST(a_suffix_for_the_type_beats_the_actions_own_which_beats_the_weapons)
{
    with_pack("wuxia");
    with_rules("actions: {fireball: {suffix: 通用, suffixes: [{type: 6, suffix: 远程}, {type: 10, "
               "suffix: 徒手}]}}\n");
    given("0 ann spawn weapon=bow\n"
          "0 bob spawn weapon=sword\n"
          "0 cat spawn\n"
          "1 ann play_skill_cast skill=fireball\n"
          "1 bob play_skill_cast skill=fireball\n"
          "1 cat play_skill_cast skill=fireball\n");
    expect("action", "0 ann action\n"
                     "0 bob action\n"
                     "0 cat action clip=站立_空手\n"
                     "1 ann action clip=火球_远程_吟唱_\n"
                     "1 bob action clip=火球_通用_吟唱_\n"
                     "1 cat action clip=火球_徒手_吟唱_\n");
}

TEST(a_section_appends_an_underscore_and_its_suffix)
{
    with_pack("wuxia");
    with_rules("skills: {pair: {action: combo, cast_ms: 100, launch_ms: 100, land_ms: 100,\n"
               "  sections: [{}, {suffix: 二}]}}\n");
    without_combat_idle();
    given("0 ann spawn weapon=sword\n"
          "10 ann cast skill=pair\n");
    expect("action", "0 ann action\n"
                     "10 ann action clip=三连斩_单手剑_吟唱_\n"
                     "16 ann action clip=三连斩_单手剑_施放起_\n"
                     "22 ann action clip=三连斩_单手剑_施放落_\n"
                     "28 ann action clip=三连斩_单手剑_施放起__二\n"
                     "34 ann action clip=三连斩_单手剑_施放落__二\n");
}

TEST(another_game_has_its_own_patterns)
{
    with_rules(
        "timeline: {cast_clip: '{weapon}/{prefix}Charge', launch_clip: '{prefix}{section}',\n"
        "  land_clip: Recover, action_clip: '{air}{prefix}', unarmed: Bare, wing: Air,\n"
        "  section_separator: '-'}\n"
        "actions: {zap: {prefix: Zap}, takeoff: {prefix: Rise}}\n"
        "skills: {zap: {action: zap, cast_ms: 100, launch_ms: 100, land_ms: 100, sections: "
        "[{suffix: a}]}}\n");
    without_combat_idle();
    given_for(60, "0 ann spawn\n"
                  "10 ann cast skill=zap\n"
                  "50 ann stance stance=wing\n");
    expect("action", "0 ann action\n"
                     "10 ann action clip=Bare/ZapCharge\n"
                     "16 ann action clip=Zap-a\n"
                     "22 ann action clip=Recover\n"
                     "50 ann action clip=AirRise\n");
}

#define X8(text) text text text text text text text text
#define PREFIX X8("pppppppp")
#define WEAPON X8("wwww")
#define AIR X8("aaaa")
#define SEPARATOR X8("-")
#define SECTION X8("sss")
/* With the four placeholders, this fills a pattern's 64 bytes. */
#define FILLER X8("ffff") "ff"

TEST(the_longest_name_arrives_whole)
{
    with_rules("timeline: {launch_clip: '{prefix}{weapon}{air}{section}" FILLER "',\n"
               "  unarmed: " WEAPON ", wing: " AIR ", section_separator: '" SEPARATOR "'}\n"
               "actions: {zap: {prefix: " PREFIX "}}\n"
               "skills: {zap: {action: zap, launch_ms: 100, sections: [{suffix: " SECTION "}]}}\n");
    given_for(3, "0 ann spawn\n"
                 "1 ann stance stance=wing\n"
                 "2 ann cast skill=zap\n");
    expect("action", "0 ann action\n"
                     "1 ann action\n"
                     "2 ann action clip=" PREFIX WEAPON AIR SEPARATOR SECTION FILLER "\n");
}

TEST(a_skill_with_no_action_works_without_clips)
{
    with_rules("skills: {zap: {cast_ms: 100, launch_ms: 100, land_ms: 100, damage: 7}}\n");
    without_combat_idle();
    given_for(23, "0 ann spawn x=0 z=0\n"
                  "0 bob spawn x=0 z=2000\n"
                  "1 ann play_skill_cast skill=zap\n"
                  "2 ann play_skill_attack skill=zap\n"
                  "10 ann cast skill=zap target=bob\n");
    expect("action hit rejected", "0 ann action clip=idle\n"
                                  "0 bob action clip=idle\n"
                                  "22 bob hit damage=7\n"
                                  "22 bob action clip=wounded\n");
}

TEST(a_models_clip_comes_before_the_packs_for_its_length)
{
    with_pack("wuxia");
    with_rules("models: {imp: {clips: [{name: 回春_通用_吟唱_, length_ms: 1000},\n"
               "  {name: 受伤_空手, length_ms: 100}]}}\n");
    given("0 ann spawn model=imp\n"
          "10 ann play_action action=wounded\n"
          "100 ann cast skill=renew\n");
    expect("action", "10 ann action ends_tick=16\n"
                     "100 ann action ends_tick=160\n"
                     "160 ann action ends_tick=166\n"
                     "166 ann action ends_tick=178\n");
    expect("skill_phase", "100 ann skill_phase phase=cast\n"
                          "160 ann skill_phase phase=launch\n"
                          "166 ann skill_phase phase=land\n"
                          "178 ann skill_phase phase=done\n");
}
