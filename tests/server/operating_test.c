/* What an operator does to a core: kicking, ending a room, and draining. */
#include "core/operating.h"
#include "support/host.h"

static int notices_like(const host_peer *peer, int seconds)
{
    return (int)count_like(peer_frames(peer), "{'op':'draining','seconds':%d}", seconds);
}

TEST_EACH(a_kicked_player_leaves_the_world_and_cannot_resume, had_dropped, 2)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    if (had_dropped)
        peer_drop(bob);
    host_run(1);
    ck_assert(!fs_operating_kick(host_core(), fs_text_of("r1"), 3, "nobody"));
    ck_assert(fs_operating_kick(host_core(), fs_text_of("r1"), 2, "for spamming"));
    assert_peer_failed(
        peer_try_join("'room':'r1','resume':'%s'", object_text(peer_welcome(bob), "resume")),
        "stale_token");
    only_like(ann->events, "{'type':'despawned','entity':2}");
    if (!had_dropped) {
        assert_peer_failed(bob, "kicked");
        assert_contains(bob->session.error.message, "for spamming");
    }
    ck_assert_uint_eq(host_stats().clients[FS_ROLE_PLAYER], 1);
    host_finish();
}

TEST(an_ended_room_gives_its_clients_the_result)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    ck_assert(!fs_operating_end_room(host_core(), fs_text_of("r2"), fs_text_of("")));
    ck_assert(fs_operating_end_room(host_core(), fs_text_of("r1"), fs_text_of("abandoned")));
    host_run(2);
    only_like(peer_frames(ann), "{'op':'result','result':'abandoned','ticks':2}");
    ck_assert_uint_eq(host_stats().rooms, 0);
    host_finish();
}

TEST(f25_a_drain_lasts_until_the_nearest_deadline)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    fs_core_drain(host_core(), 10);
    fs_core_drain(host_core(), 20);
    host_run(60);
    fs_core_drain(host_core(), 4);
    host_run(60);
    host_peer *bob = peer_join("r1", "bob");
    ck_assert_int_eq(notices_like(ann, 10), 1);
    ck_assert_int_eq(notices_like(ann, 20), 0);
    ck_assert_int_eq(notices_like(ann, 4), 1);
    ck_assert_int_eq(notices_like(bob, 3), 1);
    assert_peer_failed(peer_try_join("'room':'r2'"), "draining");
    host_run(3 * 60 - 3);
    ck_assert(!fs_core_has_drained(host_core()));
    host_run(1);
    ck_assert(fs_core_has_drained(host_core()));
    host_finish();
    assert_peer_failed(ann, "shutting_down");
}

TEST(a_drain_waits_three_seconds_for_a_room_that_nobody_is_connected_to)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_drop(ann);
    fs_core_drain(host_core(), 600);
    host_run(3 * 60 - 1);
    peer_drop(peer_try_join("'room':'r1','resume':'%s'", object_text(peer_welcome(ann), "resume")));
    host_run(3 * 60 - 1);
    ck_assert(!fs_core_has_drained(host_core()));
    host_run(1);
    ck_assert(fs_core_has_drained(host_core()));
    host_finish();
}

TEST(a_drain_waits_for_a_result_to_reach_the_disk)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    fs_core_drain(host_core(), 600);
    journal_stall(true);
    fs_operating_end_room(host_core(), fs_text_of("r1"), fs_text_of("done"));
    host_run(60);
    ck_assert(!fs_core_has_drained(host_core()));
    journal_stall(false);
    host_run(60);
    ck_assert(fs_core_has_drained(host_core()));
    only_like(peer_frames(ann), "{'op':'result','result':'done'}");
    host_finish();
}
