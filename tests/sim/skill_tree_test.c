/* Modifiers and unlocked forms. */
#include "support/story.h"

TEST(an_unlock_opens_one_form_to_one_entity)
{
    with_rules("forms: {wolf: {locked: true}, mist: {locked: true}}");
    given("0 ann spawn\n"
          "0 bob spawn\n"
          "1 ann unlock form=wolf\n"
          "1 ann unlock form=wolf\n"
          "2 ann switch form=mist\n"
          "3 bob switch form=wolf\n"
          "4 ann switch form=wolf\n");
    expect("unlocked switch_result", "1 ann unlocked form=wolf\n"
                                     "2 ann switch_result result=invalid_target\n"
                                     "3 bob switch_result result=invalid_target\n"
                                     "4 ann switch_result result=success\n");
}

TEST(modifiers_belong_to_one_entity)
{
    given_for(1, "0 ann spawn\n"
                 "0 bob spawn\n"
                 "0 ann modify windup_delta_ms=100\n"
                 "0 ann switch form=wolf\n"
                 "0 bob switch form=wolf\n");
    expect("phase", "0 ann phase ends_tick=21\n"
                    "0 bob phase ends_tick=15\n");
}

TEST(a_modifier_that_is_left_out_keeps_its_value)
{
    given("0 ann spawn\n"
          "1 ann modify windup_delta_ms=-50 cost_discount_percent=10\n"
          "2 ann modify windup_delta_ms=-20 cooldown_delta_ms=30\n");
    expect("modified",
           "1 ann modified windup_delta_ms=-50 cooldown_delta_ms=0 cost_discount_percent=10\n"
           "2 ann modified windup_delta_ms=-20 cooldown_delta_ms=30 cost_discount_percent=10\n");
}

TEST(a_discounted_cost_rounds_up)
{
    /* 20 less 33% is 13.4. */
    given("0 ann spawn energy=14\n"
          "0 ann modify cost_discount_percent=33\n"
          "0 ann switch form=wolf\n");
    expect("energy", "0 ann energy energy=14\n"
                     "0 ann energy energy=0\n");
}

TEST(the_floors_are_rules)
{
    with_rules("switch: {windup_floor_ms: 200, cooldown_floor_ms: 500, cost_floor: 30}");
    given("0 ann spawn\n"
          "0 ann modify windup_delta_ms=-1000\n"
          "0 ann switch form=wolf\n");
    expect("phase energy", "0 ann energy energy=100\n"
                           "0 ann phase phase=windup\n"
                           "0 ann energy energy=70\n"
                           "12 ann phase phase=switching\n"
                           "18 ann phase phase=recovery\n"
                           "27 ann phase phase=idle ends_tick=57\n");
}

TEST(grants_are_open_to_the_dead_and_outlast_revival)
{
    with_rules("forms: {wolf: {locked: true}}");
    given_for(201, "0 ann spawn\n"
                   "0 ann damage amount=100\n"
                   "1 ann unlock form=wolf\n"
                   "1 ann modify windup_delta_ms=-100\n"
                   "200 ann switch form=wolf\n");
    expect("rejected phase", "200 ann phase phase=windup form=wolf ends_tick=209\n");
}
