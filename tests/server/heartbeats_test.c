/* Finding dead peers, timing live ones, and what their latency lets them claim. */
#include "support/host.h"

enum { HZ = 60 };

static json_t *pings_of(const host_peer *peer)
{
    return objects_like(peer_frames(peer), "{'op':'ping'}");
}

static void answer_last_ping(host_peer *peer)
{
    json_t *pings = pings_of(peer);
    peer_say(peer, "{'op':'pong','id':%d}",
             object_int(json_array_get(pings, json_array_size(pings) - 1), "id"));
}

static host_peer *watch_with_host_pings(void)
{
    host_peer *peer = peer_connect();
    fs_core_use_host_pings(peer->connection);
    peer_say(peer, "{'op':'join','protocol':1,'room':'r1','role':'spectator'}");
    host_run(1);
    return peer;
}

TEST(f15_a_spectator_of_a_still_room_is_pinged_each_second_and_stays)
{
    host_start();
    host_peer *watcher = watch_with_host_pings();
    for (size_t second = 1; second <= 300; second++) {
        ck_assert_uint_eq(watcher->host_pings, second);
        ck_assert_uint_eq(watcher->writes, second);
        fs_core_receive_pong(watcher->connection, watcher->last_host_ping);
        host_run(HZ);
    }
    ck_assert(!watcher->is_closed);
    host_finish();
}

TEST(f15_a_peer_that_stops_answering_is_closed_after_fifteen_seconds)
{
    host_start();
    host_peer *on_websocket = watch_with_host_pings();
    host_peer *silent = peer_try_join("'room':'r1','heartbeat':true");
    host_peer *answering = peer_try_join("'room':'r1','heartbeat':true");
    host_peer *plain = peer_join("r1", "plain");
    for (int second = 0; second < 16; second++) {
        ck_assert(!on_websocket->is_closed && !silent->is_closed);
        answer_last_ping(answering);
        host_run(HZ);
    }
    assert_peer_failed(on_websocket, "timeout");
    assert_peer_failed(silent, "timeout");
    ck_assert(!answering->is_closed && !plain->is_closed);
    ck_assert_uint_eq(json_array_size(pings_of(plain)), 0);

    host_peer *back = peer_try_join("'room':'r1','resume':'%s'", silent->session.resume_token.text);
    ck_assert_int_eq(back->session.entity, 1);
    host_finish();
}

TEST(a_stall_of_the_server_times_nobody_out)
{
    host_start();
    host_peer *ann = peer_try_join("'room':'r1','heartbeat':true");
    host_advance_to(60 * UINT64_C(1000000000));
    host_run(HZ);
    ck_assert(!ann->is_closed);
    host_finish();
}

TEST(a_pong_repeats_the_id_and_says_how_old_the_last_tick_is)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_run(HZ);
    host_advance_to(UINT64_C(1005000000));
    peer_say(ann, "{'op':'ping','id':7}");
    only_like(peer_frames(ann), "{'op':'pong','id':7,'tick':60,'elapsed_us':5000}");
    peer_say(ann, "{'op':'ping','id':-1}");
    assert_peer_failed(ann, "bad_field");
    host_finish();
}

/* It answers its first ping that much later, and then claims to have seen tick 0. */
static int32_t rewind_granted(int round_trip_ticks, const char *earlier_command)
{
    host_start();
    host_peer *ann = peer_try_join("'room':'r1','heartbeat':true");
    host_run(round_trip_ticks);
    answer_last_ping(ann);
    host_run(30);
    peer_say(ann, "%s", earlier_command);
    peer_say(ann, "{'op':'attack','seen_tick':0}");
    const fs_pool *attacks = &fs_match_world(host_live_match("r1"))->pools[FS_ATTACKS];
    while (attacks->count == 0)
        host_run(1);
    int32_t ticks = ((const fs_attack *)attacks->rows)->rewind_ticks;
    host_stop();
    return ticks;
}

TEST(a_claim_is_capped_at_the_round_trip_the_interpolation_delay_and_two_ticks)
{
    const char *nothing = "{'op':'ping'}";
    ck_assert_int_eq(rewind_granted(0, nothing), 0 + 2 + 2);
    ck_assert_int_eq(rewind_granted(3, nothing), 3 + 2 + 2);
    ck_assert_int_eq(rewind_granted(20, nothing), 12);
    /* Waiting behind another command buys no more. */
    ck_assert_int_eq(rewind_granted(3, "{'op':'face','facing':1,'tick':80}"), 3 + 2 + 2);
    host_def()->send_hz = 20;
    ck_assert_int_eq(rewind_granted(3, nothing), 3 + 4 + 2);
}
