/* The client in a zone, against the server's core, over the simulated network. */
#include "support/network_play.h"
#include "support/sampling.h"

#define SEEDS sampled(3)
enum { PLAYERS = 6, RADIUS_MM = 2000, FAR_MM = 9000 };

static void start_zone(int seed, const char *map)
{
    host_add_pack("arena", (const char *[]){"maps.arena.view_radius_mm=2000",
                                            "maps.lair.view_radius_mm=2000",
                                            "energy.regen_per_s=100", map, NULL});
    network_start((uint64_t)seed);
}

static network_game *join_at(const char *name, int32_t x, int32_t z)
{
    network_game *game = network_join(NEXT_DOOR, network_def(name));
    play_teleport(game, x, z);
    network_run_ms(400);
    return game;
}

static bool knows(const network_game *game, const network_game *other)
{
    return fs_client_find_entity(game->client, fs_client_entity(other->client)) != NULL;
}

static bool is_exact(const fs_member *member, const fs_entity *entity, const fs_world *world)
{
    fs_point at = fs_course_at(&member->course, world->counters.tick - 1, world->def.tick_hz);
    return at.x == entity->x && at.z == entity->z && member->told.hp == entity->hp &&
           member->told.facing == entity->facing &&
           strcmp(member->told.phase, fs_phase_names[entity->phase]) == 0 &&
           fs_text_is(entity->form->row.name, member->told.form);
}

static void assert_mirrors_what_is_near(const fs_mirror *mirror, const fs_entity *centre)
{
    const fs_world *world = network_world();
    size_t known = 0;
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        const fs_member *member = fs_mirror_find(mirror, entity->id);
        int64_t dx = llabs((int64_t)entity->x - centre->x);
        int64_t dz = llabs((int64_t)entity->z - centre->z);
        bool is_near = dx * dx + dz * dz <= (int64_t)RADIUS_MM * RADIUS_MM;
        bool is_far = (dx > dz ? dx : dz) > (int64_t)3 * RADIUS_MM;
        if (member ? is_far || !is_exact(member, entity, world) : is_near)
            ck_abort_msg("entity %d is wrong at tick %d", entity->id, world->counters.tick - 1);
        known += member != NULL;
    }
    if (mirror->count != known)
        ck_abort_msg("an entity that has gone is kept at tick %d", world->counters.tick - 1);
    for (size_t i = 0; i < mirror->effect_count; i++)
        if (!fs_pool_find(&world->pools[FS_GFX], mirror->effects[i].told.instance))
            ck_abort_msg("a GFX that has ended is kept at tick %d", world->counters.tick - 1);
}

TEST_EACH(the_mirror_holds_what_is_near_exactly, seed, SEEDS)
{
    start_zone(seed, "default_map=lair");
    network_game *players[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        players[i] = network_join(FAR_AWAY, network_def("player"));
        players[i]->on_frame = play_at_random;
    }
    network_game *watcher = network_connect(NEXT_DOOR, network_def(NULL));
    watcher->frame_ms = 1;
    ck_assert(fs_client_watch(watcher->client, fs_client_entity(players[0]->client)));
    network_run_ms(500);
    ck_assert_int_eq(fs_client_view_radius_mm(watcher->client), RADIUS_MM);
    for (int ms = 0; ms < 20000; ms += 15) {
        network_run_ms(15);
        assert_mirrors_what_is_near(&watcher->client->mirror, network_entity(players[0]));
    }
    ck_assert_uint_gt(count_like(watcher->events, "{'type':'enter'}"), 5);
    ck_assert_uint_gt(count_like(watcher->events, "{'type':'leave'}"), 5);
    ck_assert_int_eq(watcher->resets, 0);
    network_finish();
}

TEST(an_entity_that_comes_back_is_never_drawn_on_the_way)
{
    start_zone(1, NULL);
    network_game *ann = join_at("ann", 0, 0);
    network_game *bob = join_at("bob", -1500, 0);
    ck_assert(knows(ann, bob));
    play_teleport(bob, FAR_MM, 0);
    network_run_ms(50);
    ck_assert(!knows(ann, bob));
    play_teleport(bob, 1500, 0);
    for (int ms = 0; ms < 500; ms++) {
        network_run_ms(1);
        const fs_mirror_entity *drawn = fs_client_find_entity(ann->client, 2);
        ck_assert(!drawn || drawn->x == 1500);
    }
    ck_assert(knows(ann, bob));
    network_finish();
}

TEST(a_spectators_watch_holds_across_a_drop)
{
    start_zone(1, NULL);
    network_game *ann = join_at("ann", -FAR_MM, 0);
    network_game *bob = join_at("bob", FAR_MM, 0);
    network_game *watcher = network_join(NEXT_DOOR, network_def(NULL));
    for (int32_t side = -1; side <= 1; side += 2) {
        ck_assert(fs_client_watch_at(watcher->client, side * FAR_MM, 0));
        ck_assert(!fs_client_watch_at(watcher->client, INT32_MAX, 0));
        ck_assert(!fs_client_watch(watcher->client, 0));
        network_cut(watcher);
        network_run_ms(1000);
        ck_assert_int_eq(knows(watcher, ann), side < 0);
        ck_assert_int_eq(knows(watcher, bob), side > 0);
    }
    ck_assert_int_eq(watcher->resets, 2);
    network_finish();
}

TEST(a_player_resumes_by_snapshot_and_needs_no_correction_in_play)
{
    start_zone(1, NULL);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_run_ms(1000);
    network_cut(ann);
    network_run_ms(6000);
    ck_assert_int_eq(ann->resets, 1);
    ann->on_frame = play_at_random;
    network_run_ms(15000);
    ck_assert(fs_client_hud(ann->client)->is_predicted);
    ck_assert_int_eq(fs_client_corrections(ann->client), 0);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'moved'}"), 10);
    network_finish();
}
