/* Every reason to refuse a cast, and that a refusal costs nothing. */
#include "direct.h"

static void with_skills(void)
{
    with_rules("energy: {regen_per_s: 0}\n"
               "maps: {arena: {walls: [{min_x: 2000, min_z: -1000, max_x: 2500, max_z: 1000}]}}\n"
               "skills:\n"
               "  bolt: &bolt {range_mm: 5000, energy_cost: 30, cooldown_ms: 1000, cast_ms: 500}\n"
               "  dart: {<<: *bolt, target: unit}\n"
               "  mine: {<<: *bolt, target: point, range_mm: 30000}\n"
               "  mend: {<<: *bolt, affects: allies}\n"
               "  volley: {<<: *bolt, sections: [{}, {}, {}]}\n"
               "  costly: {energy_cost: 101}\n"
               "  exact: {energy_cost: 100}\n"
               "  free: {cast_ms: 500}\n"
               "  aura: {type: passive}\n"
               "  brew: {type: produce}\n"
               "  fish: {type: live}\n"
               "  call: {type: goblin}\n"
               "statuses: {stun: {tags: [stun]}, silence: {tags: [silence]}}\n");
}

static const struct {
    const char *before, *cast, *reason;
} refusals[] = {
    {"", "nothing", "unknown_skill"},
    {"5 ann grant_skill skill=bolt level=0", "bolt", "unknown_skill"},
    {"", "aura", "not_castable"},
    {"", "brew", "not_castable"},
    {"", "fish", "not_castable"},
    {"", "call", "not_castable"},
    {"", "costly", "insufficient_energy"},
    {"", "dart", "no_target"},
    {"", "dart x=0 z=1", "no_target"},
    {"", "mine", "no_target"},
    {"", "bolt target=@99", "unknown_target"},
    {"", "bolt target=ann", "invalid_target"},
    {"5 bob set_team team=1", "bolt target=bob", "invalid_target"},
    {"", "mend target=bob", "invalid_target"},
    {"5 vial spawn matter=blood_vial x=0 z=3000", "bolt target=vial", "invalid_target"},
    {"5 bob damage amount=100", "bolt target=bob", "target_dead"},
    {"5 bob teleport x=0 z=5401", "bolt target=bob", "out_of_range"},
    {"", "bolt x=0 z=5001", "out_of_range"},
    {"", "mine x=0 z=20001", "out_of_bounds"},
    {"5 bob teleport x=4000 z=0", "bolt target=bob", "behind_wall"},
    {"", "bolt x=4000 z=0", "behind_wall"},
    {"5 ann cast skill=free", "bolt", "casting"},
    {"5 ann switch form=wolf", "bolt", "switching"},
    {"5 ann freeze", "bolt", "frozen"},
    {"5 ann apply_status status=stun", "bolt", "stunned"},
    {"5 ann apply_status status=silence", "bolt", "silenced"},
    {"5 ann stance stance=sit", "bolt", "stance"},
    {"5 ann damage amount=100", "bolt", "dead"},
};

TEST_EACH(a_refused_cast_says_why_and_changes_nothing, i, FS_COUNT(refusals))
{
    fs_buffer scenario = {0};
    fs_buffer events = {0};
    with_skills();
    fs_buffer_print(&scenario,
                    "0 ann spawn x=0 z=0 team=1 facing=100\n0 bob spawn x=0 z=2000\n%s\n",
                    refusals[i].before);
    given_for(23, (const char *)scenario.data);
    uint64_t checksum_without = story_world()->counters.checksum;

    fs_buffer_print(&scenario, "21 ann cast skill=%s\n", refusals[i].cast);
    fs_buffer_print(&events, "21 ann rejected command=cast reason=%s\n", refusals[i].reason);
    given_for(23, (const char *)scenario.data);
    expect("rejected", (const char *)events.data);
    ck_assert_uint_eq(story_world()->counters.checksum, checksum_without);
    fs_buffer_free(&scenario);
    fs_buffer_free(&events);
}

TEST(the_edges_of_range_cost_and_cooldown_are_accepted)
{
    with_skills();
    given("0 ann spawn x=0 z=0\n"
          "0 bob spawn x=0 z=5400\n"
          "10 ann cast skill=bolt target=bob\n"
          "69 ann cast skill=bolt x=0 z=5000\n"
          "70 ann cast skill=bolt x=0 z=5000\n"
          "80 bob cast skill=exact\n");
    expect("energy rejected", "0 ann energy\n"
                              "0 bob energy\n"
                              "10 ann energy energy=70\n"
                              "69 ann rejected reason=on_cooldown\n"
                              "70 ann energy energy=40\n"
                              "80 bob energy energy=0\n");
}

/* Entity 1 takes the room that entity 2 then lacks: an attack, three flights, a cooldown. */
static const struct {
    int32_t attacks_max, rows_max;
    const char *first, *second;
} full_pools[] = {
    {1, 9, "a cast skill=free", "b cast skill=bolt"},
    {9, 3, "a cast skill=free", "b cast skill=volley"},
    {9, 1, "a grant_skill skill=free", "b cast skill=bolt"},
};

TEST_EACH(a_full_pool_refuses_a_cast_for_nothing, i, FS_COUNT(full_pools))
{
    with_skills();
    fs_world_def def = direct_def();
    def.attacks_max = full_pools[i].attacks_max;
    def.rows_max = full_pools[i].rows_max;
    fs_world *world = fs_world_create(&def);
    direct_do(world, 0, "a spawn");
    direct_do(world, 0, "b spawn");
    ck_assert_uint_eq(count_events(direct_do(world, 1, full_pools[i].first), FS_EVENT_REJECTED), 0);
    fs_events events = direct_do(world, 2, full_pools[i].second);
    ck_assert_uint_eq(events.count, 1);
    ck_assert_int_eq(events.items[0].type, FS_EVENT_REJECTED);
    ck_assert_int_eq(events.items[0].as.rejected.reason, FS_REFUSED_FULL);
    ck_assert_int_eq(fs_world_entity(world, 2)->energy, 100);

    direct_do(world, 1, "a despawn");
    events = direct_do(world, 2, full_pools[i].second);
    ck_assert_uint_eq(count_events(events, FS_EVENT_ATTACK_STARTED), 1);
    fs_world_destroy(world);
}
