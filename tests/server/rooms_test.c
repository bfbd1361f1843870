/* Rooms come and go, and each leaves a whole record. */
#include "support/host.h"

TEST(each_room_has_its_own_pack_map_and_match)
{
    host_add_pack("arena", NULL);
    host_add_pack("giants", (const char *[]){"player.hp=900",
                                             "maps.pit={bounds: {min_x: 4000, min_z: 4000, max_x: "
                                             "6000, max_z: 8000}}",
                                             NULL});
    host_start();
    ck_assert_uint_eq(host_stats().rooms, 0);
    host_peer *ann = peer_join("plain", "ann");
    host_peer *bob = peer_try_join("'room':'big','pack':'giants'");
    host_peer *cat = peer_try_join("'room':'deep','pack':'giants','map':'pit'");
    host_peer *dan = peer_join("deep", "dan");
    ck_assert_uint_eq(host_stats().rooms, 3);

    only_like(ann->snapshot, "{'entity':1,'hp':100}");
    only_like(bob->snapshot, "{'entity':1,'hp':900}");
    /* A map with no spawn points starts entities in its middle. */
    only_like(dan->snapshot, "{'entity':2,'hp':900,'x':5000,'z':6000}");
    only_like(peer_frames(dan), "{'op':'welcome','pack':'giants','map':'pit'}");
    json_t *rules = json_frames_read_payload(fs_buffer_bytes(&dan->session.rules));
    ck_assert_int_eq(object_int(json_object_get(rules, "player"), "hp"), 900);
    ck_assert_str_eq(object_text(rules, "default_map"), "pit");
    ck_assert_uint_eq(json_object_size(json_object_get(rules, "maps")), 1);

    ck_assert_str_eq(cat->session.match.text, dan->session.match.text);
    ck_assert_str_ne(ann->session.match.text, bob->session.match.text);
    ck_assert_str_ne(object_text(journal_at(0)->start, "seed"),
                     object_text(journal_at(1)->start, "seed"));
    ck_assert_uint_eq(json_array_size(ann->events) + json_array_size(bob->events), 0);
    host_finish();
}

TEST(a_room_ends_with_its_last_client_and_its_name_starts_a_new_match)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *watcher = peer_watch("r1");
    peer_say(ann, "{'op':'leave'}");
    host_run(5);
    ck_assert(!journal_at(0)->has_ended);
    peer_say(watcher, "{'op':'leave'}");
    host_run(1);
    ck_assert_uint_eq(host_stats().rooms, 0);
    ck_assert(journal_at(0)->has_ended);

    host_peer *bob = peer_join("r1", "bob");
    only_like(peer_frames(bob), "{'op':'welcome','entity':1,'tick':0}");
    ck_assert_str_ne(bob->session.match.text, ann->session.match.text);
    host_finish();
}

TEST(ending_some_rooms_costs_the_others_no_tick)
{
    host_peer *peers[20];
    host_start();
    for (size_t i = 0; i < FS_COUNT(peers); i++) {
        peers[i] = peer_connect();
        peer_say(peers[i], "{'op':'join','protocol':1,'room':'r%zu'}", i);
    }
    host_run(1);
    for (size_t i = 0; i < FS_COUNT(peers); i += 2)
        peer_say(peers[i], "{'op':'leave'}");
    host_run(9);
    host_finish();
    for (size_t i = 0; i < FS_COUNT(peers); i++)
        ck_assert_int_eq(journal_verify(journal_find(peers[i]->session.match.text)).ticks,
                         i % 2 ? 10 : 2);
}

TEST(f8_rooms_whose_clients_vanish_all_end)
{
    enum { ROOMS = 600, WAIT_TICKS = 60 * 60 };
    host_start();
    for (int i = 0; i < ROOMS; i++) {
        host_peer *peer = peer_connect();
        peer_say(peer, "{'op':'join','protocol':1,'room':'r%d'}", i);
        if (i % 3 == 1)
            host_run(1);
        if (i % 3 == 2)
            peer_send(peer, (fs_bytes)LITERAL_BYTES("\0\0\0\x20half"));
        peer_drop(peer);
    }
    host_run(WAIT_TICKS);
    ck_assert_uint_eq(host_stats().rooms, 0);
    ck_assert_uint_eq(host_stats().connections, 0);
    ck_assert_uint_eq(journal_count(), ROOMS);
    for (size_t i = 0; i < ROOMS; i++)
        ck_assert(journal_at(i)->is_end_committed);
    host_finish();
}

TEST(no_more_than_half_a_second_is_ever_uncommitted)
{
    host_start();
    peer_join("r1", "ann");
    for (int i = 0; i < 200; i++) {
        host_run(1);
        ck_assert_int_le(host_next_tick("r1") - journal_at(0)->committed_ticks, 30);
    }
    host_finish();
}

TEST(a_stop_tells_everyone_and_commits_every_end)
{
    host_start();
    host_peer *peers[] = {peer_join("r1", "ann"), peer_watch("r2"), peer_connect(), peer_connect()};
    peer_say(peers[2], "{'op':'join','protocol':1,'room':'r3'}");
    fs_core_stop(host_core());
    for (size_t i = 0; i < FS_COUNT(peers); i++)
        assert_peer_failed(peers[i], "shutting_down");
    for (size_t i = 0; i < 3; i++)
        ck_assert(journal_at(i)->is_end_committed);
    assert_peer_failed(peer_connect(), "shutting_down");
    host_finish();
}
