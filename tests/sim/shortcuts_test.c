/* The grid, the index of walls and the scratch fields only save time: a world without them gives
 * the same events and state. A test's index is its seed. */
#include "direct.h"
#include "random_match.h"
#include "same_world.h"
#include "support/sampling.h"
#include "world/checksum.h"

enum { SEEDS = 24, TICKS = 200, PLAYERS = 40, FIELD_TICKS = 120, WALLS = 60 };

/* A copy that has lost all scratch, and will scan every entity and every box. */
static fs_world *plain_copy(const fs_world *world)
{
    fs_error error;
    fs_world *copy = save_and_load(world, &error);
    ck_assert_msg(copy, "%s", error.message);
    copy->grid.use = FS_GRID_NEVER;
    copy->walls.boxes = copy->def.map->walls.items;
    copy->grates.boxes = copy->def.map->grates.items;
    return copy;
}

static fs_events step_beside_a_plain_copy(fs_world *world, const fs_command *commands, size_t count)
{
    fs_world *plain = plain_copy(world);
    uint64_t chain = world->counters.checksum;
    fs_events events = fs_world_step(world, commands, count);
    fs_error error;
    if (!same_events(events, fs_world_step(plain, commands, count), &error) ||
        !same_worlds(world, plain, &error))
        ck_abort_msg("tick %d: %s", events.tick, error.message);
    if (world->counters.checksum != fs_mix(chain ^ fs_checksum_of_state(world)))
        ck_abort_msg("tick %d: the checksum is not that of the whole state", events.tick);
    if (plain->walls.starts || plain->grid.nodes)
        ck_abort_msg("the plain copy took a shortcut");
    fs_world_destroy(plain);
    return events;
}

TEST_EACH(a_random_match_is_the_same_without_them, seed, sampled(SEEDS))
{
    random_match match = random_match_begin(seed);
    match.world->grid.use = FS_GRID_ALWAYS;
    for (int tick = 0; tick < TICKS; tick++) {
        random_match_draw(&match);
        step_beside_a_plain_copy(match.world, match.commands, match.command_count);
    }
    ck_assert_ptr_nonnull(match.world->grid.nodes);
    random_match_end(&match);
}

/* They keep off the axes, where things start. */
static void write_boxes(uint64_t *random, int32_t edge, fs_buffer *yaml)
{
    for (int i = 0; i < WALLS; i++) {
        int32_t width = random_between(random, 1, 3000);
        int32_t depth = random_between(random, 1, 3000);
        int32_t x = random_between(random, 1000, edge);
        int32_t z = random_between(random, 1000, edge);
        x = i % 2 ? x : -x - width;
        z = i % 4 < 2 ? z : -z - depth;
        fs_buffer_print(yaml, "{min_x: %d, min_z: %d, max_x: %d, max_z: %d},", x, z, x + width,
                        z + depth);
    }
}

/* Many cells wide, with walls, NPCs, matter and an area effect, and fast enough to cross cells. */
static void with_a_field(uint64_t *random, int32_t edge)
{
    fs_buffer yaml = {0};
    fs_buffer_print(&yaml,
                    "forms: {wolf: {speed_mm_per_s: 40000, attack: {range_mm: 15000, width_mm: "
                    "9000}}, mist: {attack: {range_mm: 20000, max_targets: 2}}}\n"
                    "player: {revive_ms: 300}\n"
                    "matter: {blood_vial: {radius_mm: 5000, revive_ms: 200}}\n"
                    "npcs: {swarm: {leash_mm: 3000, leash_ms: 200, dead_ms: 300}}\n"
                    "skills: {pounce: {cooldown_ms: 0, effects: [{dash_mm: 30000, move_ms: 50},"
                    " {damage: 9, to: self, area: {range_mm: 9000, affects: enemies}}]}}\n"
                    "maps: {arena: {bounds: {min_x: %d, min_z: %d, max_x: %d, max_z: %d},\n"
                    " spawn_points: [{x: 0, z: 0, spread_mm: %d}],\n"
                    " npc_spawns: [{npc: swarm, x: 0, z: 0, count: 60, spread_mm: %d}],\n"
                    " matter_spawns: [{matter: blood_vial, x: 0, z: 8192},"
                    " {matter: blood_vial, x: -16000, z: 0}],\n walls: [",
                    -edge, -edge, edge, edge, edge, edge);
    write_boxes(random, edge, &yaml);
    fs_buffer_print(&yaml, "],\n grates: [");
    write_boxes(random, edge, &yaml);
    fs_buffer_print(&yaml, "]}}\n%c", '\0');
    with_rules((const char *)yaml.data);
    fs_buffer_free(&yaml);
}

static fs_command draw_play(uint64_t *random, int32_t player, int32_t tick)
{
    int32_t angle = random_between(random, 0, FS_ANGLE_MAX);
    fs_command command = fs_command_of(FS_COMMAND_MOVE, player);
    command.as.move.dir = angle;
    if (one_in(random, 3)) {
        command = fs_command_of(FS_COMMAND_ATTACK, player);
        command.as.attack.facing = angle;
        command.as.attack.seen_tick = random_between(random, tick > 4 ? tick - 4 : 0, tick);
    } else if (one_in(random, 10)) {
        command = direct_command(player, "any cast skill=pounce");
    } else if (one_in(random, 200)) {
        command = fs_command_of(FS_COMMAND_DESPAWN, player);
    }
    return command;
}

TEST_EACH(a_wide_field_is_the_same_without_them, seed, 3)
{
    static const char *const spawns[] = {"any spawn", "any spawn form=wolf", "any spawn form=mist"};
    uint64_t random = (uint64_t)seed;
    with_a_field(&random, 30000 * (1 + seed));
    fs_world_def def = direct_def();
    def.tick_hz = 20;
    fs_world *world = fs_world_create(&def);
    fs_command commands[PLAYERS];
    for (int32_t i = 0; i < PLAYERS; i++)
        commands[i] = direct_command(i + 1, spawns[i % 3]);
    step_beside_a_plain_copy(world, commands, PLAYERS);
    size_t hits = 0;
    size_t thoughts = 0;
    size_t pickups = 0;
    for (int32_t tick = 1; tick < FIELD_TICKS; tick++) {
        for (int32_t i = 0; i < PLAYERS / 2; i++)
            commands[i] = draw_play(&random, 1 + 2 * i + tick % 2, tick);
        fs_events events = step_beside_a_plain_copy(world, commands, PLAYERS / 2);
        hits += count_events(events, FS_EVENT_HIT);
        thoughts += count_events(events, FS_EVENT_MIND);
        pickups += count_events(events, FS_EVENT_PICKED_UP);
    }
    ck_assert(world->grid.nodes && world->walls.starts && world->grates.starts);
    ck_assert_msg(hits > 50 && thoughts > 50 && pickups > 0, "%zu hits, %zu thoughts, %zu pickups",
                  hits, thoughts, pickups);
    fs_world_destroy(world);
}

TEST_EACH(the_index_finds_the_wall_that_a_scan_does, seed, 4)
{
    uint64_t random = (uint64_t)seed;
    int32_t edge = 20000 << 2 * seed;
    with_a_field(&random, edge < FS_LENGTH_MAX ? edge : FS_LENGTH_MAX);
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    fs_world_reserve(world, NULL, 0);
    int blocked = 0;
    for (int i = 0; i < 20000; i++) {
        const fs_box *wall = &def.map->walls.items[i % WALLS];
        int32_t reach = 1000 << i % 7;
        fs_point from = {wall->min_x + random_between(&random, -reach, reach),
                         wall->min_z + random_between(&random, -reach, reach)};
        fs_point to = {wall->min_x + random_between(&random, -reach, reach),
                       wall->min_z + random_between(&random, -reach, reach)};
        const fs_box *expected = fs_wall_between(def.map, from, to);
        if (fs_world_wall_between(world, from, to) != expected)
            ck_abort_msg("from %d,%d to %d,%d", from.x, from.z, to.x, to.z);
        blocked += expected != NULL;
    }
    ck_assert(blocked > 1000 && blocked < 19000);
    fs_world_destroy(world);
}
