/* What goes wrong in live games: floods of commands, loops of triggers, and sudden absences. */
#include "direct.h"

static const int commands_per_s[] = {10, 60, 1200};

TEST_EACH(f16_more_commands_buy_neither_distance_nor_attacks, i, FS_COUNT(commands_per_s))
{
    enum { TICKS = 300, INTERVAL_TICKS = 24 };
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    direct_do(world, 0, "a spawn x=0 z=-15000");
    const fs_command held[] = {direct_command(1, "a move dir=0"), direct_command(1, "a attack")};
    int sent = 0;
    int attacks = 0;
    int ready_tick = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        fs_command commands[20];
        size_t count = 0;
        while (sent * 60 <= tick * commands_per_s[i])
            commands[count++] = held[sent++ % 2];
        size_t started = count_events(direct_step(world, commands, count), FS_EVENT_ATTACK_STARTED);
        ck_assert_uint_le(started, tick >= ready_tick);
        if (started) {
            attacks++;
            ready_tick = tick + INTERVAL_TICKS;
        }
    }
    ck_assert_int_eq(attacks, 13);
    ck_assert_int_eq(fs_world_entity(world, 1)->z, -15000 + 5 * 5000);
    fs_world_destroy(world);
}

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=2000\n"

TEST(f17_thorns_against_thorns_stop_at_the_depth_limit_on_every_run)
{
    with_rules("statuses: {thorns: {triggers: [{when: hurt, effects: [{damage: 5}]}]}}");
    for (int run = 0; run < 2; run++) {
        given(PAIR "0 ann apply_status status=thorns\n"
                   "0 bob apply_status status=thorns\n"
                   "10 ann attack\n");
        expect("hit", "16 bob hit damage=18\n"
                      "16 ann hit by=bob damage=5\n"
                      "16 bob hit by=ann damage=5\n"
                      "16 ann hit hp=90\n"
                      "16 bob hit hp=72\n");
    }
}

TEST(f17_a_ring_of_three_statuses_stops_at_the_depth_limit)
{
    with_rules("statuses:\n"
               "  a: {triggers: [{when: hurt, effects: [{remove_status: a, to: self},\n"
               "    {apply_status: b}, {damage: 1}]}]}\n"
               "  b: {triggers: [{when: hurt, effects: [{remove_status: b, to: self},\n"
               "    {apply_status: c}, {damage: 2}]}]}\n"
               "  c: {triggers: [{when: hurt, effects: [{remove_status: c, to: self},\n"
               "    {apply_status: a}, {damage: 3}]}]}\n");
    given(PAIR "0 bob apply_status status=a\n"
               "10 ann attack\n");
    expect("hit", "16 bob hit damage=18\n"
                  "16 ann hit damage=1\n"
                  "16 bob hit damage=2\n"
                  "16 ann hit damage=3\n"
                  "16 bob hit damage=1\n");
}

TEST(f17_triggers_that_each_fire_several_stop_at_the_count_limit)
{
    /* The depth alone would allow 3 + 9 + 27 + 81. */
    with_rules("statuses:\n"
               "  hydra: {triggers: [&bite {when: hurt, effects: [{damage: 1}]}, *bite, *bite]}\n");
    given_for(17, PAIR "0 ann apply_status status=hydra\n"
                       "0 bob apply_status status=hydra\n"
                       "10 ann attack\n");
    ck_assert_int_eq(story_entity("ann")->hp, 100 - 3 - 27);
    ck_assert_int_eq(story_entity("bob")->hp, 100 - 18 - 9 - (64 - 3 - 9 - 27));
}

/* From tick 0 bob has a poison due at 60 and 120. From 50 to 80 a bolt is on its way to him. */
#define UNDER_FIRE                                                                                 \
    "0 ann spawn x=0 z=0 team=1\n"                                                                 \
    "0 bob spawn x=0 z=10000 team=2\n"                                                             \
    "0 ann cast skill=sting target=bob\n"                                                          \
    "50 ann cast skill=bolt target=bob\n"

static void given_fire(const char *scenario)
{
    with_rules("skills:\n"
               "  sting: {effects: [{apply_status: poison}]}\n"
               "  bolt: {damage: 30, energy_cost: 10, flight: {path: linear},\n"
               "    gfx: {fly: fly, hit: hit, ground: ground}}\n"
               "statuses:\n"
               "  poison: {duration_ms: 2000, period_ms: 1000, effects: [{damage: 4}], gfx: {path: "
               "fumes}}\n"
               "  reaper: {triggers: [{when: hit, effects: [{damage: 1}]}]}\n");
    given(scenario);
    expect("attack_finished", "0 ann attack_finished attack=1\n"
                              "140 ann attack_finished attack=2 cancelled=false\n");
    ck_assert_uint_eq(story_world()->pools[FS_FLIGHTS].count, 0);
    ck_assert_uint_eq(story_world()->pools[FS_GFX].count, 0);
}

#define BOB_IS_HIT                                                                                 \
    "60 bob hit by=ann damage=4\n"                                                                 \
    "80 bob hit by=ann damage=30\n"                                                                \
    "120 bob hit by=ann damage=4\n"

TEST_EACH(f18_flights_and_statuses_outlive_their_caster, i, 2)
{
    given_fire(i ? UNDER_FIRE "55 ann despawn\n" : UNDER_FIRE "55 ann damage amount=100\n");
    expect("hit", i ? BOB_IS_HIT : "55 ann hit\n" BOB_IS_HIT);
}

TEST(f18_a_target_that_has_left_takes_no_hit)
{
    given_fire(UNDER_FIRE "55 bob despawn\n");
    expect("hit missed", "");
}

TEST(f18_a_target_that_has_died_takes_no_hit_even_if_it_is_back)
{
    given_fire(UNDER_FIRE "55 bob damage amount=100\n"
                          "56 bob revive\n"
                          "56 bob teleport x=0 z=10000\n");
    expect("hit missed", "55 bob hit by=0\n");
}

TEST(f19_a_newcomer_inherits_no_credit_from_a_caster_that_left)
{
    given_fire(UNDER_FIRE "55 ann despawn\n"
                          "55 new spawn x=0 z=0\n"
                          "56 new apply_status status=reaper\n"
                          "57 bob cast skill=bolt target=ann\n"
                          "70 bob damage amount=66\n");
    expect("died rejected", "57 bob rejected reason=unknown_target\n"
                            "80 bob died by=ann\n");
    ck_assert_int_eq(story_entity("new")->id, 3);
    ck_assert_int_eq(story_entity("new")->team, 0);
}

TEST(f19_a_newcomer_inherits_no_status_or_flight_from_a_target_that_left)
{
    with_rules("energy: {regen_per_s: 0}");
    given_fire(UNDER_FIRE "55 bob despawn\n"
                          "55 new spawn x=0 z=10000\n"
                          "56 cy spawn x=0 z=5000\n"
                          "57 cy cast skill=bolt target=bob\n");
    expect("hit rejected", "57 cy rejected reason=unknown_target\n");
    ck_assert_int_eq(story_entity("cy")->energy, 100);
    ck_assert_uint_eq(story_world()->pools[FS_STATUSES].count, 0);
}
