/* Each showpiece of the pack wuxia, from its data alone. */
#include "support/story.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=2000\n"

static void given_wuxia(const char *scenario)
{
    with_pack("wuxia");
    given(scenario);
}

TEST(a_fireball_homes_and_burns)
{
    /* From 52 it gains 250 mm a tick on a lead of 10083. */
    given_wuxia("0 ann spawn x=0 z=-5000\n"
                "0 bob spawn x=0 z=5000\n"
                "10 ann cast skill=fireball target=bob\n"
                "52 bob move dir=0\n");
    expect("hit status_applied", "93 bob hit by=ann damage=30\n"
                                 "93 bob status_applied status=burn ends_tick=273\n"
                                 "153 bob hit by=ann damage=4\n"
                                 "213 bob hit damage=4\n"
                                 "273 bob hit damage=4 hp=58\n");
}

TEST(a_meteor_falls_on_whoever_is_there_by_then)
{
    /* Released at 88, it falls 10 m in 30 ticks. It reaches 3000 and a body's 400. */
    given_wuxia("0 ann spawn x=0 z=0\n"
                "0 bob spawn x=0 z=10000\n"
                "0 cy spawn x=3400 z=10000\n"
                "0 di spawn x=-3401 z=10000\n"
                "0 ed spawn x=0 z=-9000\n"
                "10 ann cast skill=meteor x=0 z=10000\n"
                "70 bob move dir=0\n"
                "118 ed teleport x=0 z=9000\n");
    expect("hit attack_finished", "118 ed hit damage=35\n"
                                  "118 cy hit damage=35\n"
                                  "238 ann attack_finished\n");
}

TEST(a_combo_has_three_sections)
{
    given_wuxia(PAIR "10 ann cast skill=combo target=bob\n");
    expect("attack_signaled hit attack_finished", "22 ann attack_signaled section=1\n"
                                                  "22 bob hit damage=10\n"
                                                  "40 ann attack_signaled section=2\n"
                                                  "40 bob hit damage=10\n"
                                                  "70 ann attack_signaled section=3\n"
                                                  "70 bob hit damage=20 hp=60\n"
                                                  "82 ann attack_finished cancelled=false\n");
}

TEST(renew_heals_over_time)
{
    given_wuxia("0 ann spawn x=0 z=0 team=1\n"
                "0 bob spawn x=0 z=2000 team=1\n"
                "1 bob damage amount=28\n"
                "10 ann cast skill=renew target=bob\n");
    expect("status_applied healed", "46 bob status_applied status=renewing\n"
                                    "106 bob healed by=ann amount=6 hp=78\n"
                                    "166 bob healed amount=6\n"
                                    "226 bob healed amount=6\n"
                                    "286 bob healed amount=6\n"
                                    "346 bob healed amount=4 hp=100\n");
}

TEST(a_stun_breaks_a_cast_and_holds_for_its_duration)
{
    given_wuxia(PAIR "10 ann cast skill=stun target=bob\n"
                     "10 bob cast skill=fireball target=ann\n"
                     "111 bob attack facing=18000\n"
                     "112 bob attack facing=18000\n");
    expect("status_applied status_ended rejected hit", "22 bob status_applied status=stunned\n"
                                                       "111 bob rejected reason=stunned\n"
                                                       "112 bob status_ended reason=expired\n"
                                                       "118 ann hit damage=18\n");
}

TEST(a_dash_goes_forward_or_stops_at_its_aim)
{
    given_wuxia("0 ann spawn x=0 z=0 facing=9000\n"
                "0 bob spawn x=0 z=2000\n"
                "10 ann cast skill=dash\n"
                "30 bob cast skill=dash x=0 z=-1000\n");
    expect("moved", "11 ann moved x=500 vx=30000 vz=0\n"
                    "23 ann moved x=6000 z=0 vx=0\n"
                    "31 bob moved vz=-15000\n"
                    "43 bob moved x=0 z=-1000 vz=0\n");
}

TEST(a_palm_knocks_back_those_in_front)
{
    given_wuxia(PAIR "0 cy spawn x=0 z=-2000\n"
                     "10 ann cast skill=palm\n");
    expect("hit moved", "22 bob hit damage=8\n"
                        "23 bob moved vx=0 vz=16000\n"
                        "38 bob moved z=6000 vz=0\n");
}

TEST(a_shield_absorbs_until_it_breaks)
{
    given_wuxia(PAIR "10 ann cast skill=shield\n"
                     "20 ann damage amount=25\n"
                     "30 ann damage amount=25\n"
                     "40 ann damage amount=25\n");
    expect("status_applied hit status_ended", "16 ann status_applied shield=40\n"
                                              "20 ann hit damage=0 absorbed=25 hp=100 modifiers=4\n"
                                              "30 ann hit damage=10 absorbed=15 hp=90 modifiers=4\n"
                                              "30 ann status_ended reason=broken\n"
                                              "40 ann hit damage=25 absorbed=0 modifiers=0\n");
}

TEST(lifesteal_returns_half_of_direct_damage)
{
    given_wuxia(PAIR "1 ann damage amount=50\n"
                     "10 ann cast skill=lifesteal\n"
                     "30 ann attack\n"
                     "60 ann cast skill=fireball target=bob\n");
    expect("healed", "36 ann healed amount=9 hp=59\n"
                     "108 ann healed amount=15 hp=74\n");
}

TEST(two_bearers_of_thorns_do_not_loop)
{
    given_wuxia(PAIR "10 ann cast skill=thorns\n"
                     "10 bob cast skill=thorns\n"
                     "30 ann cast skill=fireball target=bob\n"
                     "79 bob remove_status status=burn\n");
    expect("hit", "78 bob hit by=ann damage=30 modifiers=0\n"
                  "78 ann hit by=bob damage=15 modifiers=16\n"
                  "78 bob hit by=ann damage=7\n"
                  "78 ann hit damage=3\n"
                  "78 bob hit damage=1\n");
}

TEST(a_polymorph_makes_a_slow_and_harmless_frog)
{
    given_wuxia("0 ann spawn x=0 z=0\n"
                "0 bob spawn x=0 z=6000 profession=mage\n"
                "10 ann cast skill=polymorph target=bob\n"
                "90 bob attack\n"
                "91 bob cast skill=shield\n"
                "300 bob move dir=9000\n"
                "330 bob move speed_percent=0\n");
    expect("shape_changed rejected moved", "82 bob shape_changed shape=129 model=金钱蛙\n"
                                           "90 bob rejected reason=disarmed\n"
                                           "91 bob rejected reason=silenced\n"
                                           "300 bob moved vx=2500\n"
                                           "322 bob shape_changed shape=0 model=法师男\n"
                                           "322 bob moved vx=5000\n"
                                           "330 bob moved vx=0\n");
}
