/* Which weapon clients draw, and where. */
#include "support/story.h"

TEST(a_weapon_has_a_type_and_none_is_10)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "0 bob spawn\n"
          "1 ann equip weapon=scythe\n"
          "2 ann equip weapon=scythe\n"
          "3 ann equip weapon=bow fashion_weapon=club\n"
          "4 ann equip weapon=\"\"\n");
    expect("weapon rejected", "0 ann weapon weapon=sword weapon_type=0 visible=true\n"
                              "1 ann weapon weapon=scythe weapon_type=14\n"
                              "3 ann rejected reason=unknown_name\n"
                              "4 ann weapon weapon= weapon_type=10 visible=false\n");
}

TEST(it_hangs_from_the_hands_or_the_shoulders_or_is_put_away)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "1 ann appearance hanger=shoulder\n"
          "2 ann appearance show_weapon=false\n"
          "3 ann appearance show_weapon=true hanger=hand\n");
    expect("weapon",
           "0 ann weapon left_hook=_hh_left_hand_weapon right_hook=_hh_right_hand_weapon\n"
           "1 ann weapon left_hook=_hh_left_shoulder_weapon right_hook=_hh_right_shoulder_weapon\n"
           "2 ann weapon visible=false left_hook=_hh_left_shoulder_weapon\n"
           "3 ann weapon visible=true left_hook=_hh_left_hand_weapon\n");
}

TEST(a_fashion_weapon_stands_in_for_the_types_in_its_mask)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=twin_swords\n"
          "1 ann equip fashion_weapon=fan\n"
          "2 ann appearance fashion_mode=true\n"
          "3 ann equip weapon=spear\n"
          "4 ann equip weapon=sword\n"
          "5 ann appearance fashion_mode=false\n");
    expect("weapon", "0 ann weapon weapon=twin_swords weapon_type=1\n"
                     "2 ann weapon weapon=fan weapon_type=0\n"
                     "3 ann weapon weapon=spear\n"
                     "4 ann weapon weapon=fan\n"
                     "5 ann weapon weapon=sword\n");
}

TEST(clips_are_named_after_the_weapon_on_show)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "0 ann equip fashion_weapon=fan\n"
          "0 ann appearance fashion_mode=true\n"
          "1 ann play_skill_cast skill=fireball\n");
    expect("action", "0 ann action clip=站立_折扇\n"
                     "1 ann action clip=火球_折扇_吟唱_\n");
}

TEST(a_skill_may_hide_it_until_it_is_done_or_cancelled)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword\n"
          "10 ann cast skill=renew\n"
          "100 ann cast skill=fireball\n"
          "400 ann cast skill=renew\n"
          "405 ann cancel\n");
    expect("weapon", "0 ann weapon visible=true\n"
                     "10 ann weapon weapon=sword visible=false\n"
                     "58 ann weapon visible=true\n"
                     "400 ann weapon visible=false\n"
                     "405 ann weapon visible=true\n");
}

TEST(there_is_none_while_transformed)
{
    with_pack("wuxia");
    given("0 ann spawn weapon=sword profession=orc\n"
          "10 ann transform shape=0x41\n"
          "15 ann equip weapon=axe\n"
          "20 ann transform shape=0\n");
    expect("weapon", "0 ann weapon weapon=sword\n"
                     "10 ann weapon weapon= weapon_type=10 visible=false\n"
                     "20 ann weapon weapon=axe visible=true\n");
}
