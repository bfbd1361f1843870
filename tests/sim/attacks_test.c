/* An attack's timing, its cancellation and its damage. */
#include "direct.h"
#include "support/story.h"

TEST(an_attack_strikes_after_6_ticks_and_repeats_after_24)
{
    given_for(25, "0 ann spawn x=0\n"
                  "0 bob spawn z=1000\n"
                  "0 ann attack\n"
                  "23 ann attack\n"
                  "24 ann attack\n");
    expect("attack_started attack_signaled hit attack_finished rejected",
           "0 ann attack_started attack=1 form=human strike_tick=6\n"
           "6 ann attack_signaled attack=1\n"
           "6 bob hit by=ann damage=18 hp=82 attack=1 modifiers=0\n"
           "6 ann attack_finished attack=1 cancelled=false\n"
           "23 ann rejected command=attack reason=on_cooldown\n"
           "24 ann attack_started attack=2\n");
}

TEST(the_interval_outlasts_a_switch)
{
    given("0 ann spawn form=mist\n"
          "0 ann attack\n"
          "1 ann switch form=human\n"
          "47 ann attack\n"
          "48 ann attack\n");
    expect("attack_started rejected", "0 ann attack_started form=mist\n"
                                      "47 ann rejected reason=on_cooldown\n"
                                      "48 ann attack_started form=human\n");
}

TEST(the_new_forms_attack_applies_from_recovery)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn z=5000\n"
          "0 ann switch form=wolf\n"
          "14 ann attack\n"
          "20 ann attack\n"
          "21 ann attack\n");
    expect("rejected hit", "14 ann rejected reason=switching\n"
                           "20 ann rejected reason=switching\n"
                           "27 bob hit damage=22\n");
}

TEST(an_accepted_switch_cancels_an_attack_up_to_its_last_tick)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 ann attack\n"
          "0 bob attack\n"
          "3 bob switch form=human\n"
          "6 ann switch form=wolf\n");
    expect("attack_signaled attack_finished hit",
           "6 ann attack_finished attack=1 cancelled=true\n"
           "6 bob attack_signaled attack=2\n"
           "6 bob attack_finished attack=2 cancelled=false\n");
}

TEST(death_and_leaving_cancel_an_attack)
{
    given("0 ann spawn\n"
          "0 bob spawn\n"
          "0 ann attack\n"
          "0 bob attack\n"
          "2 ann damage amount=100\n"
          "3 bob despawn\n");
    expect("attack_signaled attack_finished", "2 ann attack_finished cancelled=true\n"
                                              "3 bob attack_finished cancelled=true\n");
}

TEST(two_attackers_can_kill_each_other)
{
    given("0 ann spawn x=0 hp=18\n"
          "0 bob spawn z=1000 hp=18\n"
          "0 ann attack\n"
          "0 bob attack facing=18000\n");
    expect("faced died attack_finished", "0 bob faced facing=18000\n"
                                         "6 bob died by=ann\n"
                                         "6 ann died by=bob\n"
                                         "6 ann attack_finished cancelled=false\n"
                                         "6 bob attack_finished cancelled=false\n");
}

TEST(a_strike_uses_the_facing_and_places_after_that_ticks_movement)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn x=3450\n"
          "0 ann attack\n"
          "6 ann face facing=9000\n"
          "6 bob move dir=27000\n");
    expect("hit", "6 bob hit by=ann\n");
}

TEST(a_strike_with_no_delay_lands_in_the_tick_of_its_command)
{
    with_rules("forms: {human: {attack: {strike_ms: 0}}}");
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 ann attack\n");
    expect("hit", "0 bob hit by=ann\n");
}

TEST(a_strike_interrupts_a_windup)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 bob switch form=mist\n"
          "8 ann attack\n");
    expect("hit switch_interrupted form_changed", "14 bob hit\n"
                                                  "14 bob switch_interrupted form=mist\n");
}

TEST(a_critical_rounds_down_and_spares_a_directors_damage)
{
    with_rules("player: {critical_percent: 100, critical_damage_percent: 175}");
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 ann attack\n"
          "1 bob damage amount=10\n");
    expect("hit", "1 bob hit damage=10 modifiers=0\n"
                  "6 bob hit damage=31 modifiers=1\n");
}

TEST(criticals_come_as_often_as_the_rules_say)
{
    with_rules(
        "player: {critical_percent: 25}\nforms: {human: {attack: {interval_ms: 1, strike_ms: 0}}}");
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    direct_do(world, 1, "ann spawn x=0");
    direct_do(world, 2, "bob spawn z=1000 hp=1000000");
    for (int i = 0; i < 2000; i++)
        direct_do(world, 1, "ann attack");
    int32_t criticals = (1000000 - fs_world_entity(world, 2)->hp - 2000 * 18) / (27 - 18);
    /* 500 are expected, and 80 is four standard deviations. */
    ck_assert_int_ge(criticals, 500 - 80);
    ck_assert_int_le(criticals, 500 + 80);
    fs_world_destroy(world);
}

TEST_EACH(a_skill_whose_caster_dies_as_it_lands_finishes_after_its_hit, tick, 2)
{
    with_rules("skills: {jab: {damage: 5, cast_ms: 0, launch_ms: 0, land_ms: 100,\n"
               "               sections: [{suffix: a}, {suffix: b}]}}");
    given(tick == 0 ? "0 ann spawn x=0\n0 bob spawn x=1000\n"
                      "0 ann cast skill=jab target=bob\n0 ann damage amount=100\n"
                    : "0 ann spawn x=0\n0 bob spawn x=1000\n"
                      "1 ann cast skill=jab target=bob\n1 ann damage amount=100\n");
    expect("hit attack_finished", tick == 0 ? "0 ann hit\n0 bob hit\n0 ann attack_finished\n"
                                            : "1 ann hit\n1 bob hit\n1 ann attack_finished\n");
}
