/* Expressions, which any player may ask for. */
#include "support/story.h"

TEST(an_emote_is_a_built_in_type_or_a_row_of_actions)
{
    with_pack("wuxia");
    with_rules("actions: {exp_bow: {prefix: 鞠躬}}\n");
    given("0 ann spawn weapon=sword\n"
          "5 ann emote emote=dance\n"
          "6 ann emote emote=bow\n"
          "7 ann emote emote=nod\n");
    expect("action", "0 ann action\n"
                     "5 ann action channel=0 action=exp_dance clip=跳舞_通用 ends_tick=35\n"
                     "6 ann action channel=0 action=exp_bow clip=鞠躬_单手剑\n"
                     "7 ann action channel=0 clip=exp_nod\n");
}

TEST(an_emote_needs_a_known_name_and_a_free_body)
{
    with_pack("wuxia");
    given("0 ann spawn\n"
          "1 ann emote emote=attack_1\n"
          "2 ann cast skill=fireball\n"
          "3 ann emote emote=wave\n"
          "4 ann apply_status status=stunned\n"
          "5 ann emote emote=wave\n"
          "6 ann damage amount=100\n"
          "7 ann emote emote=wave\n");
    expect("rejected", "1 ann rejected command=emote reason=unknown_name\n"
                       "3 ann rejected reason=casting\n"
                       "5 ann rejected reason=stunned\n"
                       "7 ann rejected reason=dead\n");
}

TEST(an_emote_leaves_the_stance_alone)
{
    given("0 ann spawn\n"
          "1 ann stance stance=sit\n"
          "5 ann emote emote=wave\n");
    expect("action stance", "0 ann action\n"
                            "1 ann stance stance=sit\n"
                            "1 ann action channel=1 clip=sit\n"
                            "5 ann action channel=0 clip=exp_wave\n");
}
