/* Speeds, and bodies among bounds, walls and grates. */
#include "support/story.h"

static void with_a_thin_wall_east_and_a_grate_west(void)
{
    with_rules("maps: {arena: {walls: [{min_x: 1000, max_x: 1001, min_z: -5000, max_z: 5000}], "
               "grates: [{min_x: -2000, max_x: -1000, min_z: -5000, max_z: 5000}]}}");
}

TEST(each_form_has_its_own_speed)
{
    given_for(60, "0 ann spawn x=0\n"
                  "0 bob spawn x=0 form=wolf\n"
                  "0 cy spawn x=0 form=mist\n"
                  "0 ann move dir=0\n"
                  "0 bob move dir=9000\n"
                  "0 cy move dir=18000 speed_percent=25\n");
    ck_assert_int_eq(story_entity("ann")->z, 5000);
    ck_assert_int_eq(story_entity("bob")->x, 7000);
    ck_assert_int_eq(story_entity("cy")->z, -1000);
}

TEST(a_switch_slows_then_halts_then_moves_at_the_new_speed)
{
    given_for(60, "0 ann spawn x=0\n"
                  "0 ann move dir=0\n"
                  "12 ann switch form=wolf\n");
    expect("moved", "0 ann moved vx=0 vz=5000\n"
                    "12 ann moved vz=2500\n"
                    "27 ann moved z=1625 vz=0\n"
                    "33 ann moved vz=7000\n");
}

TEST(a_crawl_loses_nothing_to_rounding_at_any_tick_rate)
{
    static const int32_t rates[] = {10, 13, 60, 144, 240, 1000};
    with_rules("forms: {human: {speed_mm_per_s: 7}}");
    for (size_t i = 0; i < FS_COUNT(rates); i++) {
        with_tick_hz(rates[i]);
        given_for(3 * rates[i], "0 ann spawn x=0\n"
                                "0 bob spawn x=0\n"
                                "0 ann move dir=9000\n"
                                "0 bob move dir=27000\n");
        ck_assert_int_eq(story_entity("ann")->x, 21);
        ck_assert_int_eq(story_entity("bob")->x, -21);
    }
}

TEST(a_diagonal_is_no_faster)
{
    given_for(60, "0 ann spawn x=0\n"
                  "0 ann move dir=13500\n");
    ck_assert_int_eq(story_entity("ann")->x, 3536);
    ck_assert_int_eq(story_entity("ann")->z, -3536);
}

TEST(only_a_change_of_velocity_is_announced)
{
    given("0 ann spawn x=0\n"
          "0 ann move dir=0\n"
          "5 ann move dir=0\n"
          "10 ann move speed_percent=0\n"
          "20 ann move speed_percent=0\n"
          "30 ann face facing=0\n");
    expect("moved faced", "0 ann moved z=83 z_remainder=20 vz=5000\n"
                          "10 ann moved z=833 z_remainder=20 vz=0\n");
}

TEST(a_body_stops_its_radius_short_of_a_wall)
{
    with_a_thin_wall_east_and_a_grate_west();
    given("0 ann spawn x=0\n"
          "0 ann move dir=9000\n");
    expect("moved", "0 ann moved vx=5000\n"
                    "7 ann moved x=600 x_remainder=0 vx=0\n");
}

TEST(a_body_slides_along_a_wall_and_goes_on_past_its_end)
{
    with_a_thin_wall_east_and_a_grate_west();
    given_for(60, "0 ann spawn x=0\n"
                  "0 ann move dir=4500\n");
    ck_assert_int_eq(story_entity("ann")->x, 600);
    ck_assert_int_eq(story_entity("ann")->z, 3536);
    given_for(120, "0 ann spawn x=0\n"
                   "0 ann move dir=4500\n");
    ck_assert_int_eq(story_entity("ann")->vx, 3536);
    ck_assert_int_gt(story_entity("ann")->x, 1001);
}

TEST(no_speed_tunnels_through_a_wall)
{
    with_a_thin_wall_east_and_a_grate_west();
    with_rules("forms: {mist: {speed_mm_per_s: 1000000}}");
    with_tick_hz(10);
    given("0 ann spawn x=0 form=mist\n"
          "0 bob spawn x=9000 form=mist\n"
          "0 ann move dir=9000\n"
          "0 bob move dir=27000\n");
    ck_assert_int_eq(story_entity("ann")->x, 600);
    ck_assert_int_eq(story_entity("bob")->x, 1401);
}

TEST(a_body_that_starts_against_a_wall_can_leave_but_not_enter)
{
    with_a_thin_wall_east_and_a_grate_west();
    given_for(12, "0 ann spawn x=999\n"
                  "0 bob spawn x=999\n"
                  "0 ann move dir=9000\n"
                  "0 bob move dir=27000\n");
    ck_assert_int_eq(story_entity("ann")->x, 999);
    ck_assert_int_eq(story_entity("bob")->x, -1);
}

TEST(the_bounds_hold_a_body_in)
{
    given("0 ann spawn x=19000 z=-19000\n"
          "0 bob spawn x=-19000 z=19000\n"
          "0 ann move dir=13500\n"
          "0 bob move dir=31500\n");
    ck_assert_int_eq(story_entity("ann")->x, 19600);
    ck_assert_int_eq(story_entity("ann")->z, -19600);
    ck_assert_int_eq(story_entity("bob")->x, -19600);
    ck_assert_int_eq(story_entity("bob")->z, 19600);
}

TEST(only_the_mist_passes_a_grate)
{
    with_a_thin_wall_east_and_a_grate_west();
    given_for(60, "0 ann spawn x=0\n"
                  "0 bob spawn x=0 form=wolf\n"
                  "0 cy spawn x=0 form=mist\n"
                  "0 ann move dir=27000\n"
                  "0 bob move dir=27000\n"
                  "0 cy move dir=27000\n");
    ck_assert_int_eq(story_entity("ann")->x, -600);
    ck_assert_int_eq(story_entity("bob")->x, -600);
    ck_assert_int_eq(story_entity("cy")->x, -4000);
}

TEST(leaving_the_mist_inside_a_grate_is_no_trap)
{
    with_a_thin_wall_east_and_a_grate_west();
    given_for(120, "0 ann spawn x=-1500 form=mist\n"
                   "0 ann switch form=human\n"
                   "60 ann move dir=27000\n");
    ck_assert_int_eq(story_entity("ann")->x, -6500);
}

TEST(entities_pass_through_each_other)
{
    given_for(60, "0 ann spawn x=0\n"
                  "0 bob spawn z=1000\n"
                  "0 ann move dir=0\n");
    ck_assert_int_eq(story_entity("ann")->z, 5000);
    ck_assert_int_eq(story_entity("bob")->z, 1000);
}

TEST(the_dead_stop)
{
    given_for(100, "0 ann spawn x=0\n"
                   "0 ann move dir=0\n"
                   "11 ann damage amount=100\n");
    expect("moved", "0 ann moved vz=5000\n"
                    "12 ann moved z=1000 vz=0\n");
}
