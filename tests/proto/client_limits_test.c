/* The client against a server that limits its rate, drains, or sends it away. */
#include "core/operating.h"
#include "support/network_play.h"

static network_game *join_strict_server(bool is_predicted)
{
    host_def()->limits.commands_per_s = 10;
    network_start(1);
    fs_client_def def = network_def("ann");
    def.predict = is_predicted;
    return network_join(FAR_AWAY, def);
}

/* More than the 20 that can be saved up. */
static void use_up_allowance(const network_game *game)
{
    for (int i = 0; i < 30; i++)
        fs_client_face(game->client, 0);
}

TEST_EACH(a_switch_that_is_rate_limited_is_taken_back, is_predicted, 2)
{
    network_game *ann = join_strict_server(is_predicted);
    network_run_ms(2000);
    use_up_allowance(ann);
    int32_t seq = fs_client_switch(ann->client, "wolf");
    ck_assert(!fs_client_can_switch(ann->client, "mist"));
    network_run_ms(400);
    only_like(ann->events, "{'type':'rejected','reason':'rate_limited','seq':%d}", seq);
    ck_assert_int_eq(ann->acked_seq, seq);
    ck_assert_uint_eq(ann->client->unacked_count, 0);
    /* Through several of the server's states, none of which includes it. */
    for (int i = 0; i < 10; i++) {
        const fs_hud *hud = fs_client_hud(ann->client);
        ck_assert_int_eq(hud->is_predicted, is_predicted);
        ck_assert_int_eq(fs_client_corrections(ann->client), is_predicted);
        ck_assert_int_eq(hud->energy, 100);
        ck_assert_str_eq(hud->form, "human");
        ck_assert(fs_client_can_switch(ann->client, "wolf"));
        network_run_ms(300);
    }
    network_finish();
}

TEST(a_switch_is_taken_back_though_its_rejection_is_lost_in_a_drop)
{
    network_game *ann = join_strict_server(true);
    network_run_ms(2000);
    use_up_allowance(ann);
    int32_t seq = fs_client_switch(ann->client, "wolf");
    ann->is_stalled = true;
    network_run_ms(400);
    network_cut_after_bytes(ann, 0);
    ann->is_stalled = false;
    network_run_ms(1000);
    ck_assert_int_eq(ann->connections, 2);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'rejected','seq':%d}", seq), 0);
    ck_assert(fs_client_hud(ann->client)->is_predicted);
    ck_assert_int_eq(fs_client_hud(ann->client)->energy, 100);
    ck_assert(fs_client_can_switch(ann->client, "wolf"));
    network_finish();
}

TEST(a_stop_that_is_rate_limited_is_sent_again)
{
    network_game *ann = join_strict_server(true);
    fs_client_steer(ann->client, 9000, 100);
    network_run_ms(500);
    use_up_allowance(ann);
    fs_client_steer(ann->client, 0, 0);
    network_run_ms(1000);
    only_like(ann->events, "{'reason':'rate_limited','command':'move'}");
    ck_assert_str_eq(objects_column(play_own_events(ann, "{'type':'moved'}"), "vx"), "5000 0");
    network_finish();
}

static void steer_in_a_circle(network_game *game)
{
    fs_client_steer(game->client, (int32_t)(game->random++ % FS_ANGLE_FULL), 100);
}

TEST_EACH(steering_in_every_frame_stays_within_the_rate_even_over_a_resume, is_fast, 2)
{
    host_def()->tick_hz = is_fast ? 240 : 60;
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    ann->frame_ms = 2;
    ann->on_frame = steer_in_a_circle;
    network_run_ms(4000);
    ck_assert_int_gt(ann->acked_seq, 3 * host_def()->tick_hz);
    network_go_silent(ann);
    network_run_ms(8000);
    ann->on_frame = NULL;
    fs_client_steer(ann->client, 1, 100);
    fs_client_steer(ann->client, 9000, 100);
    network_run_ms(500);
    ck_assert_int_eq(ann->state, FS_CLIENT_JOINED);
    ck_assert_int_eq(ann->connections, 2);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'rejected'}"), 0);
    ck_assert_int_eq(network_entity(ann)->vx, 5000);
    network_finish();
}

TEST(a_drain_counts_down_through_a_resume_and_refuses_new_rooms)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    ck_assert_double_lt(fs_client_drain_seconds(ann->client), 0);
    fs_core_drain(host_core(), 20);
    network_run_ms(2000);
    ck_assert_double_eq_tol(fs_client_drain_seconds(ann->client), 18, 0.1);
    network_cut(ann);
    network_run_ms(2000);
    ck_assert_double_eq_tol(fs_client_drain_seconds(ann->client), 16, 0.6);

    fs_client_def def = network_def("bob");
    def.room = "r2";
    network_game *bob = network_connect(NEXT_DOOR, def);
    network_run_ms(3000);
    ck_assert_str_eq(fs_client_error_code(bob->client), "draining");
    ck_assert_int_eq(bob->connections, 1);
    network_finish();
}

TEST_EACH(a_kicked_client_does_not_come_back, is_player, 2)
{
    network_start(1);
    network_game *game = network_join(FAR_AWAY, network_def(is_player ? "ann" : NULL));
    ck_assert(fs_operating_kick(host_core(), fs_text_of("r1"), 1, "go away"));
    network_run_ms(5000);
    ck_assert_str_eq(fs_client_error_code(game->client), "kicked");
    ck_assert_int_eq(game->connections, 1);
    network_finish();
}
