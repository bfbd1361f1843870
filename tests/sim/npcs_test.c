/* NPCs' brains, deaths and spawn tables. */
#include "support/story.h"

#define DOG "0 rex spawn npc=dog x=0 z=0\n"

/* A dog thinks every tick and runs 100 mm in each. */
static void given_npcs(const char *scenario)
{
    with_rules(
        "skills:\n"
        "  jab: {damage: 10}\n"
        "  spit: {range_mm: 3600, cooldown_ms: 2000, damage: 1, damage_per_level: 1, max_level: "
        "3}\n"
        "  lick: {affects: allies, cooldown_ms: 60000, effects: [{heal: 5}]}\n"
        "  howl: {target: none, cooldown_ms: 60000, damage: 9, area: {range_mm: 2000}}\n"
        "statuses: {root: {tags: [root]}, stun: {duration_ms: 500, tags: [stun]}}\n"
        "npcs:\n"
        "  dog: &dog {hp: 30, speed_mm_per_s: 6000, think_ms: 1, sight_mm: 5000, leash_mm: 8000,\n"
        "    leash_ms: 2000, dead_ms: 1000,\n"
        "    attack: {shape: sector, range_mm: 1000, damage: 5, interval_ms: 1000}}\n"
        "  ox: {<<: *dog, sight_mm: 0}\n"
        "  post: {<<: *dog, speed_mm_per_s: 0}\n"
        "  sloth: {<<: *dog, think_ms: 500, speed_mm_per_s: 0}\n"
        "  mayfly: {<<: *dog, revives: false}\n"
        "  hound: {<<: *dog, level: 9, skills: [lick, howl, spit]}\n");
    given_for(200, scenario);
}

TEST(it_chases_the_nearest_enemy_in_sight_and_attacks_in_reach)
{
    given_npcs(DOG "0 ann spawn x=5001 z=0\n"
                   "0 pup spawn x=0 z=100 team=1000\n"
                   "10 bob spawn x=-5000 z=0\n");
    expect("mind hit rejected", "10 rex mind mind=chase target=bob\n"
                                "50 rex mind mind=attack target=bob\n"
                                "56 bob hit by=rex damage=5\n"
                                "116 bob hit\n"
                                "176 bob hit\n");
}

TEST(it_does_not_see_through_walls)
{
    given_npcs("0 rex spawn npc=dog x=12000 z=15000\n"
               "0 ann spawn x=15000 z=15000\n");
    expect("mind moved", "");
}

TEST(npcs_take_turns_to_think_by_id)
{
    given_npcs("0 one spawn npc=sloth x=0 z=0\n"
               "0 two spawn npc=sloth x=0 z=0\n"
               "0 ann spawn x=0 z=4000\n");
    expect("mind", "28 two mind mind=chase\n"
                   "29 one mind mind=chase\n");
}

#define LURED                                                                                      \
    DOG "0 ann spawn x=0 z=5000\n"                                                                 \
        "1 ann teleport x=0 z=19000\n"

TEST(past_its_leash_it_walks_home_unprovoked_and_heals)
{
    /* It turns at 8100, and is home within a body's 400. */
    given_npcs(LURED "100 ann cast skill=jab target=rex\n");
    expect("mind healed", "0 rex mind mind=chase\n"
                          "81 rex mind mind=leash target=0\n"
                          "158 rex mind mind=idle\n"
                          "158 rex healed amount=10 hp=30\n");
    ck_assert_int_eq(story_entity("rex")->z, 400);
}

TEST(stuck_on_its_way_home_it_is_teleported)
{
    given_npcs(DOG "0 ann spawn x=0 z=5000\n"
                   "20 rex apply_status status=root\n"
                   "20 ann despawn\n");
    expect("mind teleported", "0 rex mind mind=chase\n"
                              "20 rex mind mind=leash\n"
                              "140 rex teleported x=0 z=0\n"
                              "140 rex mind mind=idle\n");
}

TEST(when_its_target_dies_it_takes_the_next)
{
    given_npcs(DOG "0 ann spawn x=0 z=500 hp=5\n"
                   "0 bob spawn x=0 z=-900\n");
    expect("mind died", "0 rex mind mind=attack target=ann\n"
                        "6 ann died by=rex\n"
                        "7 rex mind mind=attack target=bob\n");
}

TEST(with_no_sight_it_only_fights_back)
{
    given_npcs("0 ox spawn npc=ox x=0 z=0\n"
               "0 ann spawn x=0 z=500\n"
               "5 ox damage amount=1\n"
               "10 ann cast skill=jab target=ox\n");
    expect("mind", "10 ox mind mind=chase target=ann\n"
                   "11 ox mind mind=attack target=ann\n");
}

TEST(while_chasing_it_turns_on_a_nearer_attacker)
{
    given_npcs("0 post spawn npc=post x=0 z=0 hp=99\n"
               "0 ann spawn x=0 z=4000\n"
               "5 bob spawn x=0 z=9000\n"
               "5 cy spawn x=0 z=900\n"
               "10 bob cast skill=jab target=post\n"
               "20 cy cast skill=jab target=post\n"
               "30 ann teleport x=0 z=100\n"
               "30 ann cast skill=jab target=post\n");
    expect("mind", "0 post mind mind=chase target=ann\n"
                   "20 post mind mind=chase target=cy\n"
                   "21 post mind mind=attack target=cy\n");
}

TEST(it_casts_the_first_skill_that_it_can_at_no_more_than_its_top_level)
{
    /* It spits from 4000 and howls from 2000. Each cast holds it for the tick. */
    given_npcs("0 rex spawn npc=hound x=0 z=0\n"
               "0 ann spawn x=0 z=5000\n"
               "50 ann despawn\n");
    expect("attack_started hit rejected", "0 rex attack_started skill=lick target=rex level=9\n"
                                          "11 rex attack_started skill=spit level=3\n"
                                          "11 ann hit damage=3\n"
                                          "32 rex attack_started skill=howl\n"
                                          "32 ann hit damage=9\n"
                                          "43 rex attack_started form=human\n"
                                          "49 ann hit damage=5\n");
}

TEST(a_stun_holds_it_like_a_player)
{
    given_npcs(DOG "0 rex apply_status status=stun\n"
                   "0 ann spawn x=0 z=500\n"
                   "40 ann despawn\n");
    expect("hit rejected", "36 ann hit\n");
}

TEST(it_dies_forgets_its_target_and_revives_at_home)
{
    given_npcs(DOG "0 ann spawn x=0 z=5000\n"
                   "20 rex damage amount=30\n"
                   "21 ann despawn\n");
    expect("mind died revived", "0 rex mind mind=chase\n"
                                "20 rex died revive_tick=80\n"
                                "20 rex mind mind=idle target=0\n"
                                "80 rex revived x=0 z=0 hp=30\n");
}

TEST(one_that_does_not_respawn_is_removed)
{
    given_npcs("0 fly spawn npc=mayfly x=0 z=0\n"
               "20 fly damage amount=30\n");
    expect("died revived despawned", "20 fly died revive_tick=0\n"
                                     "80 fly despawned\n");
}

TEST(spawn_tables_fill_tick_0_after_its_commands)
{
    with_rules("maps: {arena: {npc_spawns: [{npc: swarm, x: 1, z: 2, count: 2}],\n"
               "  matter_spawns: [{matter: blood_vial, x: 3000, z: 4}]}}\n");
    given_for(2, "0 ann spawn\n"
                 "1 bob spawn\n");
    expect("spawned rejected", "0 ann spawned kind=player\n"
                               "0 swarm spawned kind=npc row=swarm x=1 z=2 hp=20 team=1000\n"
                               "0 swarm spawned kind=npc\n"
                               "0 blood_vial spawned kind=matter x=3000 z=4\n"
                               "1 bob spawned\n");
}

TEST(a_spread_stays_in_bounds_and_on_its_side_of_a_wall)
{
    with_rules("maps: {arena: {walls: [{min_x: 16000, min_z: -9000, max_x: 16500, max_z: 9000}],\n"
               "  npc_spawns: [{npc: swarm, x: 18000, z: 0, count: 100, spread_mm: 4000}]}}\n");
    given_for(1, "");
    int north = 0;
    int south = 0;
    FS_EACH (const fs_entity, npc, &story_world()->pools[FS_ENTITIES]) {
        ck_assert(npc->x > 16500 && npc->x <= 20000 && npc->z >= -4000 && npc->z <= 4000);
        north += npc->z > 0;
        south += npc->z < 0;
    }
    ck_assert_uint_eq(story_world()->pools[FS_ENTITIES].count, 100);
    ck_assert(north > 0 && south > 0);
}
