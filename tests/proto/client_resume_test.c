/* A client that loses its connection on the simulated network. */
#include "base/hash.h"
#include "support/network_play.h"
#include "support/sampling.h"

enum { SEEDS = 6 };

static bool is_private(const json_t *event)
{
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        if (strcmp(fs_event_layout(type)->name, object_text(event, "type")) == 0)
            return fs_event_layout(type)->audience != FS_FOR_ALL;
    return false;
}

static json_t *shared_events(const network_game *game, int32_t first_tick, int32_t last_tick)
{
    json_t *kept = object_keep(json_array());
    for (size_t i = 0; i < json_array_size(game->events); i++) {
        json_t *event = json_array_get(game->events, i);
        int tick = object_int(event, "tick");
        if (tick >= first_tick && tick <= last_tick && !is_private(event))
            json_array_append(kept, event);
    }
    return kept;
}

static int32_t faces_sent;

/* Each `face` is to a new angle, so each that applies has its own event. */
static void turn_and_run(network_game *game)
{
    if (fs_random_below(&game->random, 8) == 0 && fs_client_face(game->client, faces_sent + 1))
        faces_sent++;
    if (fs_random_below(&game->random, 30) == 0)
        fs_client_steer(game->client, (int32_t)fs_random_below(&game->random, FS_ANGLE_FULL), 100);
}

static void drop_at_random(network_game *game, int times)
{
    uint64_t random = game->random;
    for (int i = 0; i < times; i++) {
        /* The short waits fall while it is still resuming from the last. */
        network_run_ms((int)fs_random_below(&random, i % 2 ? 400 : 2000));
        if (game->wire && i % 5 == 4) {
            network_go_silent(game);
            network_run_ms(5200);
        } else if (game->wire) {
            network_cut(game);
        }
    }
    network_run_ms(1000);
    network_await(game, FS_CLIENT_JOINED);
}

TEST_EACH(across_drops_each_event_comes_once_and_each_command_applies_once, seed, sampled(SEEDS))
{
    host_add_pack("arena", (const char *[]){"player.hp=1000000", NULL});
    host_def()->send_hz = seed % 2 ? 20 : 60;
    network_start((uint64_t)seed);
    network_game *watcher = network_join(NEXT_DOOR, network_def(NULL));
    network_join(FAR_AWAY, network_def("bob"))->on_frame = play_at_random;
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    int32_t entity = fs_client_entity(ann->client);
    int32_t first_tick = fs_client_tick(ann->client) + 1;
    ann->on_frame = turn_and_run;
    drop_at_random(ann, 15);
    ann->on_frame = NULL;
    network_run_ms(1500);

    ck_assert_int_gt(ann->connections, 8);
    ck_assert_int_eq(ann->resets, 0);
    ck_assert_int_eq(fs_client_entity(ann->client), entity);
    int32_t last_tick = fs_client_tick(ann->client) - 10;
    json_t *expected = shared_events(watcher, first_tick, last_tick);
    ck_assert_uint_gt(json_array_size(expected), 300);
    assert_same_objects(shared_events(ann, first_tick, last_tick), expected);

    json_t *turns = play_own_events(ann, "{'type':'faced'}");
    ck_assert_uint_eq(json_array_size(turns), faces_sent);
    for (int32_t i = 0; i < faces_sent; i++)
        ck_assert_int_eq(object_int(json_array_get(turns, i), "facing"), i + 1);
    ck_assert_int_eq(ann->acked_seq, ann->client->last_seq);
    ck_assert(fs_client_hud(ann->client)->is_predicted);
    network_finish();
}

static void be_refused(network_game *game)
{
    if (fs_random_below(&game->random, 8) == 0)
        fs_client_cast(game->client, "no_such_skill", 0);
}

TEST_EACH(across_drops_each_private_event_comes_once, seed, sampled(SEEDS))
{
    network_start((uint64_t)seed);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    ann->on_frame = be_refused;
    drop_at_random(ann, 10);
    ann->on_frame = NULL;
    network_run_ms(1000);
    json_t *refusals = play_own_events(ann, "{'type':'rejected'}");
    ck_assert_int_gt(ann->client->last_seq, 50);
    ck_assert_uint_eq(json_array_size(refusals), ann->client->last_seq);
    for (size_t i = 0; i < json_array_size(refusals); i++)
        ck_assert_int_eq(object_int(json_array_get(refusals, i), "seq"), i + 1);
    network_finish();
}

TEST(a_tick_that_is_cut_between_its_frames_is_not_acted_on_twice)
{
    enum { CROWD = 400 };
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    ann->is_stalled = true;
    network_run_ms(20);
    ann->piece_bytes_max = 0;
    host_spawn_crowd("r1", CROWD);
    network_run_ms(20);
    network_cut_after_bytes(ann, 2 * FS_FRAME_BYTES_MAX + 1000);
    ann->is_stalled = false;
    uint64_t bytes_before = fs_client_bytes_received(ann->client);
    network_await(ann, FS_CLIENT_RESUMING);
    ck_assert_uint_gt(fs_client_bytes_received(ann->client) - bytes_before, FS_FRAME_BYTES_MAX);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'spawned'}"), 0);
    network_await(ann, FS_CLIENT_JOINED);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'spawned'}"), CROWD);
    network_finish();
}

TEST(f4_a_half_open_link_is_given_up_after_5_s_and_the_first_try_works)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_run_ms(300);
    network_go_silent(ann);
    network_run_ms(4800);
    ck_assert_int_eq(ann->state, FS_CLIENT_JOINED);
    network_await(ann, FS_CLIENT_RESUMING);
    network_await(ann, FS_CLIENT_JOINED);
    ck_assert_int_eq(ann->connections, 2);
    fs_client_face(ann->client, 77);
    network_run_ms(20000);
    only_like(ann->events, "{'type':'faced','entity':1,'facing':77}");
    ck_assert_int_eq(ann->connections, 2);
    network_finish();
}

static void stay_away_ms(network_game *game, int ms)
{
    game->is_offline = true;
    network_cut(game);
    network_run_ms(ms);
    ck_assert_int_eq(game->state, FS_CLIENT_RESUMING);
    game->is_offline = false;
}

TEST(a_client_that_is_too_far_behind_is_told_and_gets_a_fresh_snapshot)
{
    /* The entity outlasts the 40 s of events that a room keeps. */
    host_def()->hold_s = 60;
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_game *bob = network_join(NEXT_DOOR, network_def("bob"));
    int32_t seq = fs_client_switch(ann->client, "wolf");
    network_run_ms(100);
    network_direct(bob, fs_command_of(FS_COMMAND_DESPAWN, 0));
    ann->is_offline = true;
    network_cut_after_bytes(ann, 0);
    network_run_ms(1000);
    int32_t newcomer = host_spawn_crowd("r1", 1);
    network_run_ms(45000);
    ann->is_offline = false;
    network_await(ann, FS_CLIENT_JOINED);

    ck_assert_int_eq(ann->resets, 1);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'form_changed'}"), 0);
    ck_assert_str_eq(fs_client_hud(ann->client)->form, "wolf");
    ck_assert_int_eq(ann->acked_seq, seq);
    ck_assert_ptr_null(fs_client_find_entity(ann->client, fs_client_entity(bob->client)));
    ck_assert_ptr_nonnull(fs_client_find_entity(ann->client, newcomer));
    network_finish();
}

TEST(it_backs_off_and_gives_up_once_the_hold_has_passed)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    stay_away_ms(ann, 29000);
    ann->is_offline = true;
    int accepted = 0;
    while (accepted < 1000 && fs_client_face(ann->client, accepted))
        accepted++;
    ck_assert_int_eq(accepted, 128);
    network_run_ms(2000);
    ck_assert_int_eq(ann->state, FS_CLIENT_CLOSED);
    ck_assert_str_eq(fs_client_error_code(ann->client), "disconnected");
    assert_contains(fs_client_error_message(ann->client), "could not resume within 30 s");
    /* Five tries while the wait doubles, and then one every two seconds or so. */
    ck_assert_int_le(abs(ann->connections - 19), 2);
    network_finish();
}

TEST(a_game_that_stalls_past_the_servers_patience_resumes)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    ann->is_stalled = true;
    network_run_ms((FS_SILENCE_S_MAX + 3) * 1000);
    ann->is_stalled = false;
    network_await(ann, FS_CLIENT_RESUMING);
    network_await(ann, FS_CLIENT_JOINED);
    ck_assert_int_eq(fs_client_entity(ann->client), 1);
    network_finish();
}

TEST(an_entity_that_has_gone_ends_the_client_with_stale_token)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_join(NEXT_DOOR, network_def("bob"));
    stay_away_ms(ann, 1000);
    network_direct(ann, fs_command_of(FS_COMMAND_DESPAWN, 0));
    network_await(ann, FS_CLIENT_CLOSED);
    ck_assert_str_eq(fs_client_error_code(ann->client), "stale_token");
    network_finish();
}

TEST(a_client_that_takes_over_counts_on_and_the_old_one_does_not_fight_back)
{
    network_start(1);
    network_game *old = network_join(FAR_AWAY, network_def("ann"));
    fs_client_face(old->client, 1);
    fs_client_face(old->client, 2);
    network_run_ms(500);
    fs_client_def def = network_def("ann");
    def.resume = fs_client_resume_token(old->client);
    network_game *fresh = network_connect(FAR_AWAY, def);
    ck_assert_int_eq(fs_client_face(fresh->client, 3), 0);
    network_await(fresh, FS_CLIENT_JOINED);
    ck_assert_int_eq(fs_client_face(fresh->client, 3), 3);
    network_run_ms(3000);
    only_like(fresh->events, "{'type':'faced','facing':3}");
    ck_assert_str_eq(fs_client_error_code(old->client), "replaced");
    ck_assert_int_eq(old->connections, 1);
    network_finish();
}

TEST(a_spectator_joins_again_and_is_told)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    network_game *watcher = network_join(FAR_AWAY, network_def(NULL));
    fs_client_switch(ann->client, "mist");
    stay_away_ms(watcher, 1500);
    network_await(watcher, FS_CLIENT_JOINED);
    ck_assert_int_eq(watcher->resets, 1);
    ck_assert_str_eq(fs_client_entity_at(watcher->client, 0)->form, "mist");
    ck_assert_ptr_null(fs_client_entity_at(watcher->client, 1));
    network_finish();
}

TEST(a_held_direction_goes_on_after_a_resume)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    play_teleport(ann, -10000, 0);
    fs_client_steer(ann->client, 9000, 100);
    network_run_ms(500);
    stay_away_ms(ann, 1000);
    ck_assert_int_eq(network_entity(ann)->vx, 0);
    network_await(ann, FS_CLIENT_JOINED);
    network_run_ms(400);
    ck_assert_int_eq(network_entity(ann)->vx, 5000);
    network_finish();
}

TEST(omit_holds_after_a_resume)
{
    network_start(1);
    fs_client_def def = network_def("ann");
    def.omit = (const char *[]){"sfx", "action", NULL};
    network_game *ann = network_join(FAR_AWAY, def);
    fs_client_switch(ann->client, "wolf");
    stay_away_ms(ann, 1000);
    network_await(ann, FS_CLIENT_JOINED);
    fs_client_attack(ann->client, 0);
    network_run_ms(1500);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'gfx'}"), 0);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'sfx'}"), 0);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'action'}"), 0);
    network_finish();
}
