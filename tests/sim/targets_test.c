/* Whom a strike picks among those that its shape covers. */
#include "support/story.h"

TEST(the_nearest_fill_the_slots_and_ties_go_to_the_lower_id)
{
    given("0 ann spawn x=0 form=wolf\n"
          "0 far spawn z=4000\n"
          "0 left spawn x=-100 z=2000\n"
          "0 right spawn x=100 z=2000\n"
          "0 near spawn z=1000\n"
          "0 ann attack\n");
    expect("hit", "6 near hit\n"
                  "6 left hit\n"
                  "6 right hit\n");
}

TEST(a_tie_for_the_last_slot_goes_to_the_lower_id)
{
    given("0 bob spawn x=100 z=2000\n"
          "0 ann spawn x=0\n"
          "0 cy spawn x=-100 z=2000\n"
          "0 ann attack\n");
    expect("hit", "6 bob hit\n");
}

TEST(teammates_and_the_dead_use_no_slot)
{
    given("0 ann spawn x=0 team=1\n"
          "0 mate spawn z=500 team=1\n"
          "0 dead spawn z=1000\n"
          "0 foe spawn z=2000 team=2\n"
          "0 dead damage amount=100\n"
          "0 ann attack\n");
    expect("hit missed", "0 dead hit\n"
                         "6 foe hit by=ann\n");
}

TEST(team_0_is_hostile_to_all)
{
    given("0 ann spawn x=0 form=mist\n"
          "0 bob spawn x=100\n"
          "0 cy spawn x=200 team=1 form=mist\n"
          "0 ann attack\n"
          "10 cy attack\n");
    expect("hit", "6 bob hit by=ann\n"
                  "6 cy hit by=ann\n"
                  "16 bob hit by=cy\n"
                  "16 ann hit by=cy\n");
}

TEST(the_invulnerable_are_missed_and_use_no_slot)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 cy spawn z=2000\n"
          "0 bob switch form=wolf\n"
          "10 ann attack\n");
    expect("hit missed", "16 bob missed by=ann reason=invulnerable attack=1\n"
                         "16 cy hit by=ann\n");
}

TEST(the_invulnerable_beyond_the_last_slot_are_not_missed)
{
    given("0 ann spawn x=0\n"
          "0 bob spawn z=1000\n"
          "0 cy spawn z=2000\n"
          "0 cy switch form=wolf\n"
          "10 ann attack\n");
    expect("hit missed", "16 bob hit by=ann\n");
}

TEST(a_wall_shields_and_uses_no_slot_but_a_grate_does_not_shield)
{
    with_rules("maps: {arena: {walls: [{min_x: -100, max_x: 100, min_z: 500, max_z: 501}], grates: "
               "[{min_x: -3000, max_x: 3000, min_z: 1200, max_z: 1300}]}}");
    given("0 ann spawn x=0\n"
          "0 hidden spawn z=1000\n"
          "0 seen spawn x=1500 z=2000\n"
          "0 ann attack\n");
    expect("hit missed", "6 seen hit\n");
}

TEST(a_line_that_touches_a_walls_corner_is_stopped)
{
    with_rules("maps: {arena: {walls: [{min_x: 0, max_x: 1000, min_z: 1000, max_z: 1500}]}}");
    given("0 ann spawn x=0 form=mist\n"
          "0 grazed spawn x=2000 z=2000\n"
          "0 clear spawn x=2001 z=2000\n"
          "0 ann attack\n");
    expect("hit", "6 clear hit\n");
}

TEST(each_form_reaches_its_range_plus_the_body_radius)
{
    given("0 ann spawn x=-10000\n"
          "0 a1 spawn x=-10000 z=3401\n"
          "0 bob spawn x=0 form=wolf\n"
          "0 b1 spawn x=900 z=5400\n"
          "0 b2 spawn z=5401\n"
          "0 cy spawn x=10000 form=mist\n"
          "0 c1 spawn x=10000 z=-4200\n"
          "0 c2 spawn x=14201\n"
          "0 ann attack\n"
          "0 bob attack\n"
          "0 cy attack\n"
          "10 a2 spawn x=-10000 z=3400\n"
          "30 ann attack\n");
    expect("hit", "6 b1 hit by=bob\n"
                  "6 c1 hit by=cy\n"
                  "36 a2 hit by=ann\n");
}
