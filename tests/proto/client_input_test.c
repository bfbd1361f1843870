/* What a game gives the client each frame, and what reaches the server. */
#include "support/network_play.h"

TEST(a_held_key_fires_once)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    static const char *const forms[] = {"wolf", "mist"};
    /* Each character is a second. */
    static const char *const keys[] = {"xxx  x", " x xx "};
    for (int frame = 0; frame < 6 * 50; frame++) {
        for (int32_t key = 0; key < 2; key++)
            if (fs_client_pressed(ann->client, key, keys[key][frame / 50] == 'x'))
                fs_client_switch(ann->client, forms[key]);
        network_run_ms(20);
    }
    ck_assert_str_eq(objects_column(play_own_events(ann, "{'type':'switch_result'}"), "form"),
                     "wolf mist mist wolf");
    network_finish();
}

TEST(steering_sends_only_changes)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    static const int32_t dirs[] = {0, 9000, 45000, -9000, -9000, -9000, 1, 2};
    static const int32_t percents[] = {0, 100, 100, 250, 100, 50, 0, -1};
    for (size_t frame = 0; frame < 20 * FS_COUNT(dirs); frame++) {
        fs_client_steer(ann->client, dirs[frame / 20], percents[frame / 20]);
        network_run_ms(20);
    }
    ck_assert_int_eq(ann->acked_seq, 4);
    ck_assert_str_eq(objects_column(play_own_events(ann, "{'type':'moved'}"), "vx"),
                     "5000 -5000 -2500 0");
    network_finish();
}

TEST(a_held_direction_goes_on_after_a_revival)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    fs_client_steer(ann->client, 9000, 100);
    network_run_ms(500);
    fs_command damage = fs_command_of(FS_COMMAND_DAMAGE, 0);
    damage.as.damage.amount = 100;
    network_direct(ann, damage);
    network_run_ms(2000);
    ck_assert_int_eq(network_entity(ann)->vx, 0);
    network_run_ms(1500);
    ck_assert_int_eq(network_entity(ann)->vx, 5000);
    network_finish();
}

TEST(a_cast_at_a_point_goes_towards_it)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    play_teleport(ann, 1000, 2000);
    network_run_ms(500);
    ck_assert_int_eq(fs_client_cast_at(ann->client, "pounce", 0, FS_COORDINATE_MAX + 1), 0);
    ck_assert_int_eq(fs_client_cast_at(ann->client, "pounce", -6000, 2000), 1);
    network_run_ms(1000);
    ck_assert_int_eq(network_entity(ann)->x, 1000 - 6000);
    ck_assert_int_eq(network_entity(ann)->z, 2000);
    network_finish();
}

TEST(f12_a_stream_that_comes_a_byte_at_a_time_gives_the_same_events)
{
    network_start(1);
    network_game *whole = network_connect(NEXT_DOOR, network_def(NULL));
    network_game *dripped = network_connect(NEXT_DOOR, network_def(NULL));
    network_game *bunched = network_connect(NEXT_DOOR, network_def(NULL));
    whole->piece_bytes_max = 0;
    dripped->piece_bytes_max = 1;
    network_run_ms(100);
    bunched->is_stalled = true;
    network_game *ann = network_connect(NEXT_DOOR, network_def("ann"));
    ann->piece_bytes_max = 1;
    network_await(ann, FS_CLIENT_JOINED);
    ann->on_frame = play_at_random;
    network_run_ms(4000);
    ann->on_frame = NULL;
    ck_assert(fs_client_hud(ann->client)->is_predicted);
    network_direct(ann, fs_command_of(FS_COMMAND_DESPAWN, 0));
    bunched->is_stalled = false;
    network_run_ms(3000);
    ck_assert_uint_gt(json_array_size(whole->events), 30);
    assert_same_objects(dripped->events, whole->events);
    assert_same_objects(bunched->events, whole->events);
    network_finish();
}

TEST(an_unknown_role_is_refused_with_the_choices)
{
    network_start(1);
    fs_client_def def = network_def("ann");
    def.role = "referee";
    const fs_client *client = network_connect(NEXT_DOOR, def)->client;
    ck_assert_str_eq(fs_client_error_code(client), "bad_option");
    assert_contains(fs_client_error_message(client), "role: ");
    assert_contains(fs_client_error_message(client), "spectator");
    network_finish();
}
