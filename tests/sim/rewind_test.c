/* Lag compensation. A human's strike comes 6 ticks after its attack, and reaches 3400 mm to a
 * target's centre; a human runs 5000 mm a second. */
#include "random_match.h"
#include "space/movement.h"
#include "space/trails.h"

/* Bob runs straight away from tick 10 on, so he is out of reach from the end of tick 26. */
#define BOB_RUNS                                                                                   \
    "0 ann spawn x=0 z=0 facing=0\n"                                                               \
    "0 bob spawn x=0 z=2000\n"                                                                     \
    "10 bob move dir=0\n"

TEST(a_strike_finds_its_target_where_it_stood_at_the_seen_tick_plus_the_delay)
{
    given(BOB_RUNS "28 ann attack seen_tick=19");
    expect("hit", "34 bob hit damage=18");
    given(BOB_RUNS "28 ann attack seen_tick=20");
    expect("hit", "");
    given(BOB_RUNS "28 ann attack");
    expect("hit", "");
}

TEST(the_rewind_stops_at_the_limit_of_the_rules)
{
    given(BOB_RUNS "31 ann attack seen_tick=0");
    expect("hit", "37 bob hit");
    given(BOB_RUNS "32 ann attack seen_tick=0");
    expect("hit", "");
    with_rules("player: {rewind_ms: 0}");
    given(BOB_RUNS "20 ann attack seen_tick=0");
    expect("hit", "");
}

TEST(a_seen_tick_to_come_is_the_present)
{
    given(BOB_RUNS "19 ann attack seen_tick=500");
    expect("hit", "25 bob hit");
}

TEST(the_defenders_present_phase_decides)
{
    given("0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n"
          "10 bob switch form=wolf\n20 ann attack seen_tick=10");
    expect("hit missed", "26 bob missed reason=invulnerable");
    given("0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n"
          "10 bob switch form=wolf\n34 ann attack seen_tick=24");
    expect("hit missed", "40 bob hit");
}

/* The wall is from x 13200 to 13700, and starts at z 13200. Bob drifts behind it from tick 10,
 * and the line to him meets it once his z passes 13200: in tick 18. */
#define BOB_HIDES                                                                                  \
    "0 ann spawn x=12500 z=13200 facing=9000\n"                                                    \
    "0 bob spawn x=14500 z=12650 form=mist\n"                                                      \
    "10 bob move dir=0\n"                                                                          \
    "25 bob move speed_percent=0\n"

TEST(f20_a_target_long_behind_a_wall_is_safe_whatever_is_claimed)
{
    given(BOB_HIDES "16 ann attack seen_tick=6");
    expect("hit", "22 bob hit");
    given(BOB_HIDES "16 ann attack");
    expect("hit", "");
    given(BOB_HIDES "48 ann attack seen_tick=6");
    expect("hit", "");
}

TEST(f20_history_never_crosses_a_revival_or_a_teleport)
{
    given("0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n"
          "20 bob damage amount=100\n22 bob revive\n24 ann attack seen_tick=12");
    expect("hit revived", "20 bob hit damage=100\n22 bob revived");
    given("0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n"
          "22 bob teleport x=0 z=9000\n24 ann attack seen_tick=12");
    expect("hit", "");
}

enum { KEPT_TICKS = 256, IDS_MAX = 512 };

TEST(trails_give_the_very_places_where_entities_stood)
{
    static fs_point places[KEPT_TICKS][IDS_MAX];
    size_t moved_since = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        random_match match = random_match_begin(seed);
        for (int32_t tick = 0; tick < KEPT_TICKS && match.world->def.rows_max > 6; tick++) {
            random_match_step(&match);
            /* As a strike sees it. */
            fs_world world = *match.world;
            world.counters.tick = tick;
            FS_EACH (const fs_entity, entity, &world.pools[FS_ENTITIES]) {
                ck_assert_int_lt(entity->id, IDS_MAX);
                places[tick][entity->id] = fs_position_of(entity);
                for (int32_t ago = 0;
                     ago <= fs_trails_rewind_ticks_max(&world) && tick - ago >= entity->placed_tick;
                     ago++) {
                    fs_point stood = places[tick - ago][entity->id];
                    fs_point found = fs_trails_look_back(&world, entity, ago).place;
                    if (found.x != stood.x || found.z != stood.z)
                        ck_abort_msg("seed %d: entity %d, %d ticks before %d", (int)seed,
                                     entity->id, ago, tick);
                    moved_since += stood.x != entity->x;
                }
            }
        }
        random_match_end(&match);
    }
    ck_assert_uint_gt(moved_since, 1000);
}
