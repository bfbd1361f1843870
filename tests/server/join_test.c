/* Joining, leaving and resuming. */
#include "support/host.h"

TEST(a_join_gets_a_welcome_then_layouts_rules_and_a_snapshot)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    json_t *frames = peer_frames(ann);
    json_t *welcome = only_like(frames, "{'op':'welcome','entity':1,'tick':0,'tick_hz':60,"
                                        "'pack':'arena','map':'arena'}");
    ck_assert_ptr_eq(welcome, json_array_get(frames, 0));
    ck_assert_str_eq(object_text(json_array_get(frames, 1), "op"), "layouts");
    ck_assert_str_eq(object_text(json_array_get(frames, 2), "op"), "rules");
    ck_assert_str_eq(object_text(welcome, "match"), object_text(journal_at(0)->start, "id"));
    ck_assert_str_ne(object_text(welcome, "resume"), "");
    ck_assert_int_eq(object_int(welcome, "rules_version"), FS_RULES_VERSION);
    only_like(ann->snapshot, "{'type':'entity','entity':1,'name':'ann','hp':100,'form':'human'}");
    host_finish();
}

TEST(a_newcomer_is_announced_once_and_never_gets_an_old_id)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_say(bob, "{'op':'leave'}");
    host_run(1);
    host_peer *cat = peer_join("r1", "cat");
    ck_assert(bob->is_closed);
    ck_assert_str_eq(bob->session.error_code.text, "");
    ck_assert_str_eq(objects_column(objects_like(ann->events, "{'type':'spawned'}"), "entity"),
                     "2 3");
    only_like(ann->events, "{'type':'despawned','entity':2,'tick':2}");
    ck_assert_str_eq(objects_column(objects_like(cat->snapshot, "{'type':'entity'}"), "name"),
                     "ann cat");
    ck_assert_uint_eq(count_like(cat->events, "{'type':'spawned'}"), 0);
    host_finish();
}

TEST(the_last_commands_apply_before_the_entity_leaves)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_say(bob, "{'op':'face','facing':123}");
    peer_drop(bob);
    host_run(1);
    ck_assert_str_eq(objects_column(objects_like(ann->events, "{'tick':2}"), "type"),
                     "faced despawned");
    host_finish();
}

TEST(a_crowd_that_joins_at_once_is_all_let_in_in_order)
{
    host_peer *crowd[100];
    host_start();
    for (size_t i = 0; i < FS_COUNT(crowd); i++) {
        crowd[i] = peer_connect();
        peer_say(crowd[i], "{'op':'join','protocol':1,'room':'r1'}");
    }
    host_run(30);
    for (size_t i = 0; i < FS_COUNT(crowd); i++) {
        ck_assert_int_eq(crowd[i]->session.entity, (int)i + 1);
        ck_assert_uint_eq(count_like(crowd[i]->snapshot, "{'type':'entity'}") +
                              count_like(crowd[i]->events, "{'type':'spawned'}"),
                          FS_COUNT(crowd));
    }
    host_finish();
}

TEST(a_ping_gets_the_rooms_last_tick_or_0_before_a_join)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_run(7);
    host_peer *stranger = peer_connect();
    peer_say(ann, "{'op':'ping'}");
    peer_say(stranger, "{'op':'ping'}");
    only_like(peer_frames(ann), "{'op':'pong','tick':7}");
    only_like(peer_frames(stranger), "{'op':'pong','tick':0}");
    host_finish();
}

TEST(a_spectator_has_no_entity_and_takes_no_players_place)
{
    host_def()->room_size_max = 1;
    host_start();
    host_peer *early = peer_watch("r1");
    peer_join("r1", "ann");
    host_peer *late = peer_watch("r1");
    ck_assert_int_eq(late->session.entity, 0);
    ck_assert_str_eq(late->session.resume_token.text, "");
    only_like(early->events, "{'type':'spawned'}");
    only_like(late->snapshot, "{'type':'entity'}");
    host_finish();
}

static host_peer *resume(const char *room, const char *token)
{
    return peer_try_join("'room':'%s','resume':'%s'", room, token);
}

TEST(f4_a_resume_takes_the_entity_from_a_socket_that_seems_alive)
{
    host_def()->room_size_max = 1;
    host_start();
    host_peer *old = peer_join("r1", "ann");
    host_peer *watcher = peer_watch("r1");
    old->lingers = true;
    peer_say(old, "{'op':'switch','form':'wolf','seq':7}");
    host_run(31);
    peer_say(old, "{'op':'face','facing':111,'tick':%d}", host_next_tick("r1") + 5);

    host_peer *fresh = resume("r1", old->session.resume_token.text);
    assert_peer_failed(old, "replaced");
    ck_assert_int_eq(fresh->session.entity, 1);
    only_like(fresh->snapshot, "{'type':'entity','name':'ann','form':'wolf','last_seq':7}");

    peer_say(old, "{'op':'face','facing':222}");
    peer_say(old, "{'op':'leave'}");
    peer_drop(old);
    peer_say(fresh, "{'op':'face','facing':333}");
    host_run(10);
    only_like(fresh->events, "{'type':'faced','facing':333}");
    only_like(watcher->events, "{'type':'faced'}");
    ck_assert_uint_eq(count_like(watcher->events, "{'type':'despawned'}"), 0);
    ck_assert_uint_eq(count_like(watcher->events, "{'type':'spawned'}"), 0);
    host_finish();
}

TEST(a_token_is_good_only_for_its_own_entity_and_match)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    host_peer *cat = peer_join("r2", "cat");
    const char *token = ann->session.resume_token.text;
    fs_label for_bob = ann->session.resume_token;
    for_bob.text[0] = '2';
    fs_label cut = ann->session.resume_token;
    cut.text[strlen(token) - 1] = '\0';

    assert_peer_failed(resume("r2", token), "stale_token");
    assert_peer_failed(resume("nowhere", token), "stale_token");
    assert_peer_failed(resume("r1", for_bob.text), "stale_token");
    assert_peer_failed(resume("r1", cut.text), "stale_token");
    assert_peer_failed(resume("r1", "nonsense"), "stale_token");
    ck_assert(!ann->is_closed && !bob->is_closed && !cat->is_closed);
    ck_assert_uint_eq(host_stats().rooms, 2);

    peer_say(ann, "{'op':'leave'}");
    host_run(1);
    assert_peer_failed(resume("r1", token), "stale_token");
    host_finish();
}
