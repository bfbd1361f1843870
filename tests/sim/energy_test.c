/* Blood energy: the refill, its remainder and its limits. */
#include "support/story.h"

TEST(five_a_second_is_a_point_every_12_ticks)
{
    given("0 ann spawn energy=19\n"
          "11 ann switch form=wolf\n"
          "12 ann switch form=wolf\n");
    expect("switch_result", "11 ann switch_result result=insufficient_energy\n"
                            "12 ann switch_result result=success\n");
}

TEST(no_tick_rate_loses_any_of_the_refill)
{
    static const int32_t rates[] = {10, 13, 60, 144, 240, 1000};
    with_rules("energy: {regen_per_s: 7}");
    for (size_t i = 0; i < FS_COUNT(rates); i++) {
        with_tick_hz(rates[i]);
        given_for(3 * rates[i] + 1, "0 ann spawn energy=0\n");
        ck_assert_int_eq(story_entity("ann")->energy, 21);
        ck_assert_int_eq(story_entity("ann")->energy_remainder, 0);
    }
}

TEST(spending_keeps_the_remainder_and_refilling_is_not_announced)
{
    given("0 ann spawn energy=50\n"
          "7 ann switch form=wolf\n");
    expect("energy", "0 ann energy energy=50 remainder=0 regen_per_s=5 max=100\n"
                     "7 ann energy energy=30 remainder=35\n");
}

TEST(the_refill_stops_at_the_maximum)
{
    with_rules("energy: {regen_per_s: 1000}");
    given("0 ann spawn energy=99\n"
          "0 bob spawn energy=150\n");
    ck_assert_int_eq(story_entity("ann")->energy, 100);
    ck_assert_int_eq(story_entity("ann")->energy_remainder, 0);
    ck_assert_int_eq(story_entity("bob")->energy, 150);
}

TEST(the_dead_do_not_refill)
{
    given_for(100, "0 ann spawn\n"
                   "1 ann damage amount=100\n");
    expect("energy", "0 ann energy energy=100\n"
                     "1 ann energy energy=0 regen_per_s=0\n");
    ck_assert_int_eq(story_entity("ann")->energy, 0);
}
