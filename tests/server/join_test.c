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
    peer_say(bob, "{'op':'leave'}");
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
    host_def()->limits.room_size = 1;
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
