/* Clients whose sockets take less than the server has for them. */
#include "core/connection.h"
#include "support/host.h"

enum { KIB = 1024 };

/* A tick of about 15 KiB that leaves the room as it was. */
static void run_busy_tick(void)
{
    enum { VISITORS = 100 };
    int32_t first = host_spawn_crowd("r1", VISITORS);
    for (int32_t id = first; id < first + VISITORS; id++) {
        fs_command despawn = fs_command_of(FS_COMMAND_DESPAWN, id);
        fs_match_queue(host_live_match("r1"), &despawn);
    }
    host_run(1);
}

TEST(f6_a_client_that_stops_reading_is_closed_at_the_limit_and_delays_nobody)
{
    host_start();
    host_peer *stuck = peer_join("r1", "stuck");
    host_peer *reader = peer_watch("r1");
    stuck->is_slow = true;
    size_t start = reader->received.size;
    for (int i = 0; i < 200 && !stuck->is_closed; i++) {
        run_busy_tick();
        ck_assert_int_eq(reader->session.tick, host_next_tick("r1") - 1);
    }
    assert_peer_failed(stuck, "slow_reader");
    ck_assert_uint_gt(reader->received.size - start, 1024 * KIB);
    ck_assert_uint_lt(reader->received.size - start, (1024 + 64) * KIB);
    ck_assert(!reader->is_closed);
    host_finish();
}

TEST(a_client_that_pauses_again_and_again_misses_nothing)
{
    host_start();
    host_peer *reader = peer_watch("r1");
    host_peer *pauser = peer_watch("r1");
    pauser->is_slow = true;
    /* Each pause is under the limit, and together they are over it. */
    for (int pause = 0; pause < 2; pause++) {
        for (int i = 0; i < 50; i++)
            run_busy_tick();
        while (pauser->is_congested)
            peer_drain(pauser);
    }
    ck_assert_uint_gt(pauser->received.size, (size_t)host_def()->limits.queue_bytes);
    assert_same_objects(pauser->events, reader->events);
    host_finish();
}

static host_peer *join_crowd_slowly(int crowd)
{
    host_start();
    host_peer *founder = peer_join("r1", "founder");
    host_peer *late = peer_connect();
    late->is_slow = true;
    peer_say(late, "{'op':'join','protocol':1,'room':'r1'}");
    peer_say(founder, "{'op':'leave'}");
    host_spawn_crowd("r1", crowd);
    host_run(1);
    return late;
}

TEST(f7_a_large_snapshot_goes_at_the_sockets_pace_in_frames_within_the_limit)
{
    enum { CROWD = 2000 };
    host_peer *late = join_crowd_slowly(CROWD);
    int ticks = 0;
    for (; late->session.state == FS_CLIENT_JOINING; ticks++) {
        ck_assert_uint_le(late->last_write.size, 64 * KIB);
        ck_assert_uint_gt(json_array_size(json_frames_read(late->last_write)), 0);
        peer_say(late, "{'op':'face','facing':%d}", ticks + 1);
        host_run(1);
        peer_drain(late);
    }
    peer_drain(late);
    ck_assert_uint_gt(late->received.size, 300 * KIB);
    ck_assert_uint_ge(count_like(late->snapshot, "{'type':'entity'}"), CROWD + 1);
    ck_assert_uint_eq(count_like(late->events, "{'type':'faced'}"), ticks);
    host_finish();
}

TEST(f7_a_snapshot_does_not_count_towards_the_limit)
{
    host_peer *late = join_crowd_slowly(2000);
    for (int i = 0; i < 60; i++)
        run_busy_tick();
    size_t before = late->received.size;
    ck_assert(!late->is_closed);
    while (late->is_congested)
        peer_drain(late);
    ck_assert_uint_gt(late->received.size - before, (size_t)host_def()->limits.queue_bytes);
    ck_assert_int_eq(late->session.tick, host_next_tick("r1") - 1);

    /* Once it has gone, it earns no more patience. */
    for (int i = 0; i < 80 && !late->is_closed; i++)
        run_busy_tick();
    assert_peer_failed(late, "slow_reader");
    host_finish();
}

TEST(f7_a_tick_encodes_only_one_large_snapshot_however_many_join)
{
    host_start();
    peer_join("r1", "founder");
    host_spawn_crowd("r1", 1024);
    host_run(1);
    host_peer *joiners[3];
    for (size_t i = 0; i < FS_COUNT(joiners); i++) {
        joiners[i] = peer_connect();
        peer_say(joiners[i], "{'op':'join','protocol':1,'room':'r1'}");
    }
    for (size_t tick = 0; tick < FS_COUNT(joiners); tick++) {
        host_run(1);
        for (size_t i = 0; i < FS_COUNT(joiners); i++)
            ck_assert((joiners[i]->writes > 0) == (i <= tick));
    }
    host_finish();
}
