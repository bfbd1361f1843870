/* Which answer a request gets, and what the buffer does with it. */
#include "support/story.h"

TEST(an_unknown_or_locked_form_is_invalid_even_while_busy)
{
    with_rules("forms: {mist: {locked: true}}");
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "25 ann switch form=bat\n"
          "26 ann switch form=mist\n");
    expect("switch_result",
           "0 ann switch_result result=success\n"
           "25 ann switch_result form=bat result=invalid_target buffered=false\n"
           "26 ann switch_result form=mist result=invalid_target buffered=false\n");
}

TEST(cooldown_is_checked_before_the_present_form_and_that_before_energy)
{
    given("0 ann spawn energy=20\n"
          "0 ann switch form=wolf\n"
          "40 ann switch form=wolf\n"
          "41 ann switch form=mist\n"
          "50 ann switch form=wolf\n"
          "51 ann switch form=mist\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "40 ann switch_result result=on_cooldown\n"
                            "41 ann switch_result result=on_cooldown\n"
                            "50 ann switch_result result=invalid_target\n"
                            "51 ann switch_result result=insufficient_energy\n");
}

TEST(a_failed_first_request_uses_up_the_tick_of_that_entity_alone)
{
    given("0 ann spawn\n"
          "0 bob spawn\n"
          "1 ann switch form=human\n"
          "1 ann switch form=wolf\n"
          "1 bob switch form=wolf\n"
          "2 ann switch form=wolf\n");
    expect("switch_result", "1 ann switch_result result=invalid_target\n"
                            "1 ann switch_result result=on_cooldown buffered=false\n"
                            "1 bob switch_result result=success\n"
                            "2 ann switch_result result=success\n");
}

TEST(the_buffer_is_open_from_tick_24_to_29)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "23 ann switch form=human\n"
          "24 ann switch form=human\n"
          "29 ann switch form=mist\n"
          "30 ann switch form=human\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "23 ann switch_result buffered=false\n"
                            "24 ann switch_result buffered=true\n"
                            "29 ann switch_result buffered=true\n"
                            "30 ann switch_result buffered=false\n"
                            "48 ann switch_result form=mist result=success\n");
}

TEST(a_buffered_request_is_checked_when_it_runs_and_is_first_in_its_tick)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "24 ann switch form=wolf\n"
          "48 ann switch form=mist\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "24 ann switch_result buffered=true\n"
                            "48 ann switch_result form=wolf result=invalid_target\n"
                            "48 ann switch_result form=mist result=on_cooldown\n");
}

TEST(a_buffered_request_may_spend_what_refilled_while_it_waited)
{
    /* 48 ticks refill exactly 4. */
    given("0 ann spawn energy=36\n"
          "0 bob spawn energy=35\n"
          "0 ann switch form=wolf\n"
          "0 bob switch form=wolf\n"
          "24 ann switch form=mist\n"
          "24 bob switch form=mist\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "0 bob switch_result result=success\n"
                            "24 ann switch_result buffered=true\n"
                            "24 bob switch_result buffered=true\n"
                            "48 ann switch_result result=success\n"
                            "48 bob switch_result result=insufficient_energy\n");
}

TEST(an_interruption_starts_no_cooldown)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "14 ann damage amount=1\n"
          "15 ann switch form=wolf\n");
    expect("switch_result switch_interrupted", "0 ann switch_result result=success\n"
                                               "14 ann switch_interrupted\n"
                                               "15 ann switch_result result=success\n");
}

TEST(no_damage_lands_from_tick_15_to_29)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "15 ann damage amount=1\n"
          "21 ann damage amount=1\n"
          "29 ann damage amount=1\n"
          "30 ann damage amount=1\n");
    expect("hit missed switch_interrupted", "15 ann missed by=0 reason=invulnerable\n"
                                            "21 ann missed\n"
                                            "29 ann missed\n"
                                            "30 ann hit hp=99\n");
}

TEST(phase_lengths_round_up_to_whole_ticks)
{
    with_tick_hz(10);
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n");
    expect("phase", "0 ann phase phase=windup\n"
                    "3 ann phase phase=switching\n"
                    "4 ann phase phase=recovery\n"
                    "6 ann phase phase=idle ends_tick=9\n");
}

TEST(a_fourth_form_needs_only_data)
{
    with_rules(
        "forms: {bat: {switch_cost: 35, attack: {shape: circle, range_mm: 9000, damage: 3}}}");
    given("0 ann spawn x=0\n"
          "0 bob spawn x=-9000\n"
          "0 ann switch form=bat\n"
          "40 ann attack\n");
    expect("form_changed hit", "30 ann form_changed from=human to=bat\n"
                               "46 bob hit by=ann damage=3\n");
    expect("energy", "0 ann energy energy=100\n"
                     "0 bob energy\n"
                     "0 ann energy energy=65\n");
}
