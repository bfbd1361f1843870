/* Things that coincide: each client is still told the truth, and keeps what is its own. */
#include "core/clock.h"
#include "core/operating.h"
#include "support/host.h"
#include "support/jwt.h"

static host_peer *start_with_director(void)
{
    host_def()->secrets.current = (fs_bytes)LITERAL_BYTES(JWT_SECRET);
    host_def()->is_open = true;
    host_start();
    return peer_try_join("'room':'r1','ticket':'%s'", jwt_of("'room':'r1','role':'director'"));
}

TEST(a_directors_reload_is_not_taken_for_a_command_of_the_player_that_it_names)
{
    host_peer *director = start_with_director();
    host_peer *ann = peer_join("r1", "ann");
    int32_t entity = ann->session.entity;
    peer_say(director, "{'op':'reload','revision':'x','entity':%d,'seq':500}", entity);
    host_run(1);
    only_like(director->events, "{'type':'rejected','command':'reload','seq':500}");
    ck_assert_uint_eq(count_like(ann->events, "{'type':'rejected'}"), 0);
    /* After a crash, her commands up to this would be dropped as repeats. */
    ck_assert_int_eq(fs_world_entity(fs_match_world(host_live_match("r1")), entity)->last_seq, 0);
    host_finish();
}

TEST(a_players_reload_keeps_its_place_among_its_commands)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'face','facing':9000,'seq':1}");
    peer_say(ann, "{'op':'reload','revision':'x','seq':2}");
    host_run(1);
    only_like(ann->events, "{'type':'rejected','reason':'forbidden','seq':2}");
    const fs_world *world = fs_match_world(host_live_match("r1"));
    ck_assert_int_eq(fs_world_entity(world, ann->session.entity)->last_seq, 2);
    host_finish();
}

TEST(a_player_despawned_in_the_tick_of_its_join_is_not_told_that_the_room_is_full)
{
    host_peer *director = start_with_director();
    int32_t next_entity = peer_join("r1", "ann")->session.entity + 1;
    peer_say(director, "{'op':'despawn','entity':%d}", next_entity);
    assert_peer_failed(peer_try_join("'room':'r1','name':'bo'"), "removed");
    host_finish();
}

TEST(nor_is_a_player_that_joins_as_the_operator_ends_the_room)
{
    start_with_director();
    ck_assert(fs_operating_end_room(host_core(), fs_text_of("r1"), fs_text_of("over")));
    assert_peer_failed(peer_try_join("'room':'r1','name':'bo'"), "match_ended");
    host_finish();
}

TEST(a_stall_of_the_server_does_not_use_up_the_time_to_join)
{
    host_start();
    host_peer *ann = peer_connect();
    host_advance_to(3600 * FS_NS_PER_S);
    host_run(60);
    ck_assert(!ann->is_closed);
    host_run(10 * 60);
    assert_peer_failed(ann, "join_timeout");
    host_finish();
}
