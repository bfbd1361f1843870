/* A client whose server is killed and started again, on the simulated network. */
#include "support/network_play.h"
#include "support/sampling.h"

#define SEEDS sampled(4)
enum { DOWNTIME_MS = 5000, LOST_MS = 1000 };

static void crash_after_a_second_that_is_lost(void)
{
    journal_stall(true);
    network_run_ms(LOST_MS);
    network_crash();
}

static void stay_down(network_game *game)
{
    network_run_ms(DOWNTIME_MS);
    ck_assert_int_eq(game->state, FS_CLIENT_RESUMING);
    json_array_clear(game->events);
    host_restart();
}

/* The route, the lead's margins and the first ping's round trip are all within half a second. */
static void assert_a_command_is_prompt(network_game *game)
{
    int32_t tick = network_world()->counters.tick;
    int32_t seq = fs_client_face(game->client, 777);
    network_run_ms(700);
    const json_t *turn = only_like(game->events, "{'type':'faced','facing':777}");
    ck_assert_int_le(object_int(turn, "tick"), tick + 30);
    ck_assert_int_eq(game->acked_seq, seq);
}

TEST_EACH(after_a_restart_commands_are_prompt_and_prediction_is_exact, seed, SEEDS)
{
    network_start((uint64_t)seed);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    int32_t entity = fs_client_entity(ann->client);
    play_teleport(ann, -10000, 0);
    network_run_ms(2000);
    fs_client_steer(ann->client, 9000, 100);
    crash_after_a_second_that_is_lost();
    fs_client_face(ann->client, 111);
    network_await(ann, FS_CLIENT_RESUMING);
    ck_assert_int_gt(fs_client_switch(ann->client, "wolf"), 0);
    int32_t corrections = fs_client_corrections(ann->client);
    stay_down(ann);
    network_await(ann, FS_CLIENT_JOINED);
    ck_assert_int_eq(fs_client_entity(ann->client), entity);
    ck_assert_int_eq(ann->resets, 1);

    assert_a_command_is_prompt(ann);
    ck_assert(fs_client_hud(ann->client)->is_predicted);
    ck_assert_int_eq(network_entity(ann)->vx, 5000);
    ck_assert_uint_eq(count_like(ann->events, "{'facing':111}"), 0);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'switch_result'}"), 0);
    ck_assert_str_eq(fs_client_hud(ann->client)->form, "human");

    ann->on_frame = play_at_random;
    network_run_ms(10000);
    ann->on_frame = NULL;
    fs_client_steer(ann->client, 0, 0);
    network_run_ms(1500);
    ck_assert(fs_client_hud(ann->client)->is_predicted);
    ck_assert_int_eq(fs_client_corrections(ann->client), corrections);
    ck_assert_double_eq(fs_client_find_entity(ann->client, entity)->x, network_entity(ann)->x);
    network_finish();
}

TEST_EACH(ticks_whose_numbers_were_seen_before_are_delivered, is_player, 2)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    network_game *game = is_player ? ann : network_join(NEXT_DOOR, network_def(NULL));
    network_run_ms(1000);
    journal_stall(true);
    network_run_ms(5000);
    int32_t seen_tick = fs_client_tick(game->client);
    network_crash();
    stay_down(game);
    network_await(game, FS_CLIENT_JOINED);
    play_teleport(ann, 1234, 0);
    network_run_ms(200);
    ck_assert_int_lt(object_int(only_like(game->events, "{'type':'teleported'}"), "tick"),
                     seen_tick);
    ck_assert_double_eq_tol(fs_client_find_entity(game->client, 1)->x, 1234, 0.5);
    network_finish();
}

TEST(a_key_that_was_let_go_in_the_lost_second_stays_up)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    play_teleport(ann, -10000, 0);
    fs_client_steer(ann->client, 9000, 100);
    network_run_ms(1500);
    fs_client_steer(ann->client, 0, 0);
    /* So the client is back before the room's first tick. */
    ann->frame_ms = 1;
    crash_after_a_second_that_is_lost();
    host_restart();
    ck_assert_int_eq(network_entity(ann)->vx, 5000);
    network_await(ann, FS_CLIENT_RESUMING);
    network_await(ann, FS_CLIENT_JOINED);
    network_run_ms(200);
    ck_assert_int_eq(network_entity(ann)->vx, 0);
    network_finish();
}

TEST(a_drop_between_the_new_welcome_and_its_snapshot_still_ends_in_a_snapshot)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    network_run_ms(1000);
    journal_stall(true);
    int32_t lost_entity = host_spawn_crowd("r1", 1);
    crash_after_a_second_that_is_lost();
    stay_down(ann);
    ck_assert_ptr_nonnull(fs_client_find_entity(ann->client, lost_entity));
    int connections = ann->connections;
    while (ann->connections == connections)
        network_run_ms(1);
    ann->is_stalled = true;
    network_run_ms(2000);
    network_cut_after_bytes(ann, 1000);
    ann->is_stalled = false;
    int32_t old_epoch = ann->client->epoch;
    network_run_ms(1);
    ck_assert_int_ne(ann->client->epoch, old_epoch);
    ck_assert_int_eq(ann->resets, 0);

    network_await(ann, FS_CLIENT_JOINED);
    ck_assert_int_eq(ann->resets, 1);
    ck_assert_ptr_null(fs_client_find_entity(ann->client, lost_entity));
    assert_a_command_is_prompt(ann);
    network_finish();
}
