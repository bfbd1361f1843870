/* What each effect does, and to whom. */
#include "support/story.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0 team=1\n"                                                                 \
    "0 bob spawn x=0 z=2000\n"
#define AT_BOB "10 ann cast skill=it target=bob\n"

/* The skill `it` resolves in the tick of its cast. */
static void given_skill(const char *fields, const char *scenario)
{
    fs_buffer yaml = {0};
    fs_buffer_print(
        &yaml,
        "energy: {regen_per_s: 0}\n"
        "maps: {arena: {walls: [{min_x: -1000, min_z: 7000, max_x: 1000, max_z: 7500}]}}\n"
        "statuses: {mark: {}, root: {tags: [root]}, tough: {stats: {damage_taken_percent: -50}}}\n"
        "skills: {it: {%s}}\n",
        fields);
    with_rules((const char *)yaml.data);
    fs_buffer_free(&yaml);
    given(scenario);
}

TEST(amounts_grow_with_the_level_and_the_hit_behind_them)
{
    given_skill("damage: 20, effects: [{damage: 1, damage_per_level: 2, damage_percent: 50},"
                " {heal: 3, heal_per_level: 4, heal_percent: 10, to: self}]",
                PAIR "1 ann damage amount=50\n"
                     "1 ann grant_skill skill=it level=3\n" AT_BOB);
    expect("hit healed", "1 ann hit\n"
                         "10 bob hit damage=20\n"
                         "10 bob hit damage=15\n"
                         "10 ann healed amount=13\n");
}

TEST(energy_stays_within_the_bar)
{
    given_skill("energy_cost: 10, effects: [{energy: -60}, {energy: 15, to: self}]",
                PAIR AT_BOB "20 ann cast skill=it target=bob\n");
    expect("energy", "0 ann energy\n"
                     "0 bob energy\n"
                     "10 ann energy energy=90\n"
                     "10 bob energy energy=40\n"
                     "10 ann energy energy=100\n"
                     "20 ann energy energy=90\n"
                     "20 bob energy energy=0\n"
                     "20 ann energy energy=100\n");
}

TEST(an_effect_removes_a_status_or_transforms_for_good)
{
    given_skill("effects: [{remove_status: mark}, {transform: 0x82}]",
                PAIR "1 bob apply_status status=mark\n" AT_BOB);
    expect("status_ended shape_changed", "10 bob status_ended status=mark reason=removed\n"
                                         "10 bob shape_changed shape=130\n");
}

TEST(a_killing_blow_has_effects_only_for_its_caster)
{
    given_skill(
        "damage: 100, effects: [{heal: 5, apply_status: mark}, {apply_status: mark, to: self}]",
        PAIR AT_BOB);
    expect("died healed status_applied", "10 bob died by=ann\n"
                                         "10 ann status_applied\n");
}

TEST(a_chance_is_drawn_from_the_seed)
{
    enum { SEEDS = 200 };
    int hurt = 0;
    given_skill("effects: [{damage: 1, chance_percent: 25}, {damage: 50, chance_percent: 0}]", "");
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        with_seed(seed);
        given_for(11, PAIR AT_BOB);
        hurt += 100 - story_entity("bob")->hp;
    }
    /* 50, give or take four standard deviations. */
    ck_assert_int_gt(hurt, 25);
    ck_assert_int_lt(hurt, 75);
}

TEST(an_area_takes_the_nearest_and_serves_its_caster_once)
{
    given_skill("damage: 5, area: {range_mm: 5000, max_targets: 2},"
                " effects: [{apply_status: mark}, {apply_status: mark, to: self}]",
                PAIR "0 cy spawn x=1000 z=0\n"
                     "0 di spawn x=3000 z=0\n"
                     "0 pal spawn x=500 z=0 team=1\n"
                     "10 ann cast skill=it\n");
    expect("hit status_applied", "10 cy hit\n"
                                 "10 cy status_applied\n"
                                 "10 bob hit\n"
                                 "10 bob status_applied\n"
                                 "10 ann status_applied\n");
}

TEST(an_area_gives_its_caster_a_share_of_all_its_hits)
{
    given_skill("damage: 20, area: {range_mm: 5000}, effects: [{heal_percent: 50, to: self}]",
                PAIR "0 cy spawn x=1000 z=0\n"
                     "1 cy apply_status status=tough\n"
                     "1 ann damage amount=50\n"
                     "10 ann cast skill=it\n"
                     "10 ann cast skill=it\n");
    expect("healed", "10 ann healed amount=15\n"
                     "10 ann healed amount=15\n");
}

TEST(an_effect_spreads_around_its_recipient_to_its_own_side)
{
    given_skill("effects: [{damage: 3, area: {range_mm: 1000}},"
                " {apply_status: mark, to: self, area: {range_mm: 3000, affects: allies}}]",
                PAIR "0 cy spawn x=0 z=3400\n"
                     "0 di spawn x=0 z=3401\n"
                     "0 pal spawn x=0 z=2500 team=1\n" AT_BOB);
    expect("hit status_applied", "10 bob hit damage=3\n"
                                 "10 cy hit damage=3\n"
                                 "10 ann status_applied\n"
                                 "10 pal status_applied\n");
}

TEST(a_wall_ends_a_knockback)
{
    given_skill("effects: [{knockback_mm: 9000}]", PAIR AT_BOB);
    ck_assert_int_eq(story_entity("bob")->z, 7000 - 400);
}

TEST(a_pull_stops_at_the_caster)
{
    given_skill("effects: [{knockback_mm: -9000}]", PAIR AT_BOB);
    expect("moved", "11 bob moved vz=-10000\n"
                    "23 bob moved z=0 vz=0\n");
}

TEST(an_area_knocks_back_from_its_centre)
{
    given_skill("area: {range_mm: 2000}, effects: [{knockback_mm: 3000}]",
                PAIR "10 ann cast skill=it x=1000 z=2000\n");
    expect("moved", "11 bob moved vx=-15000 vz=0\n"
                    "23 bob moved x=-3000 z=2000\n");
}

TEST(the_frozen_are_hurt_but_not_knocked_back)
{
    given_skill("damage: 1, effects: [{knockback_mm: 3000}]", PAIR "1 bob freeze\n" AT_BOB);
    expect("hit moved", "10 bob hit\n");
}

TEST(a_dash_ends_at_its_target_and_a_root_prevents_it)
{
    given_skill("effects: [{dash_mm: 6000}]", PAIR AT_BOB "30 ann apply_status status=root\n"
                                                          "31 ann cast skill=it\n");
    expect("moved", "11 ann moved vz=10000\n"
                    "23 ann moved z=2000 vz=0\n");
}

TEST(an_area_takes_the_side_that_its_skill_affects)
{
    with_rules("skills: {rain: {target: none, affects: allies, area: {range_mm: 5000}, effects: "
               "[{heal: 20}]}}");
    given("0 ann spawn x=0 z=0 team=1 skills=\"pounce, rain\"\n"
          "0 pal spawn x=0 z=1000 team=1\n"
          "0 foe spawn x=0 z=2000 team=2\n"
          "1 ann damage amount=50\n1 pal damage amount=50\n1 foe damage amount=50\n"
          "5 ann cast skill=rain\n");
    expect("healed rejected", "5 ann healed hp=70\n5 pal healed hp=70\n");
}
