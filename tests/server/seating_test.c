/* What tickets decide about a room, and about who has a seat in it. */
#include "support/host.h"
#include "support/jwt.h"

enum { HZ = 60 };

static void start(void)
{
    host_def()->secrets.current = (fs_bytes){(const uint8_t *)JWT_SECRET, strlen(JWT_SECRET)};
    host_start();
}

static host_peer *join_as(const char *player, const char *claims)
{
    return peer_try_join(
        "'room':'r1','name':'chosen','ticket':'%s'",
        jwt_of("'room':'r1','sub':'%s'%s%s", player, claims[0] ? "," : "", claims));
}

static const char *players_seen_by(const host_peer *peer)
{
    return objects_column(objects_like(peer->snapshot, "{'type':'entity'}"), "player");
}

TEST(a_ticket_may_fix_the_name)
{
    start();
    only_like(join_as("u1", "'name':'Ann'")->snapshot, "{'player':'u1','name':'Ann'}");
    only_like(join_as("u2", "")->snapshot, "{'player':'u2','name':'chosen'}");
    host_finish();
}

TEST(a_ticket_sets_the_seed_with_all_of_its_bits)
{
    start();
    peer_welcome(join_as("u1", "'seed':'18446744073709551615'"));
    ck_assert_str_eq(object_text(journal_at(0)->start, "seed"), "18446744073709551615");
    peer_welcome(join_as("u2", "'seed':'18446744073709551615'"));
    peer_welcome(join_as("u3", ""));
    host_peer *other = join_as("u4", "'seed':'0'");
    assert_peer_failed(other, "room_mismatch");
    ck_assert_ptr_null(strstr(other->session.error.message, "1844"));
    host_finish();
}

TEST(a_rooms_own_size_holds_even_after_a_crash)
{
    start();
    peer_welcome(join_as("u1", "'room_size':2"));
    assert_peer_failed(join_as("u2", "'room_size':3"), "room_mismatch");
    peer_welcome(join_as("u2", "'room_size':2"));
    assert_peer_failed(join_as("u3", ""), "room_full");
    peer_welcome(join_as("u3", "'role':'spectator'"));
    host_run(HZ);
    host_crash();
    host_restart();
    assert_peer_failed(join_as("u3", ""), "room_full");
    ck_assert_str_eq(players_seen_by(join_as("u1", "'room_size':2")), "u2 u1");
    host_finish();
}

TEST(a_room_is_never_larger_than_the_server_allows)
{
    host_def()->limits.room_size = 4;
    start();
    host_peer *peer = join_as("u1", "'room_size':5");
    assert_peer_failed(peer, "forbidden");
    assert_contains(peer->session.error.message, "room_size: expected at most 4");
    ck_assert_uint_eq(journal_count(), 0);
    peer_welcome(join_as("u1", "'room_size':4"));
    host_finish();
}

TEST(of_joins_only_a_directors_chooses_the_seed_and_size_and_its_ticket_comes_first)
{
    host_def()->is_open = true;
    start();
    assert_peer_failed(peer_try_join("'room':'r1','seed':'1'"), "forbidden");
    assert_peer_failed(
        peer_try_join("'room':'r1','room_size':1,'ticket':'%s'", jwt_of("'room':'r1'")),
        "forbidden");
    const char *ticket = jwt_of("'room':'r1','role':'director','room_size':1");
    assert_peer_failed(peer_try_join("'room':'r1','seed':'x','ticket':'%s'", ticket), "bad_field");
    peer_welcome(peer_try_join("'room':'r1','seed':'0','room_size':9,'ticket':'%s'", ticket));
    ck_assert_str_eq(object_text(journal_at(0)->start, "seed"), "0");
    peer_join("r1", "ann");
    assert_peer_failed(peer_try_join("'room':'r1'"), "room_full");
    host_finish();
}

TEST(a_players_second_join_replaces_its_first_even_in_a_full_room)
{
    start();
    host_peer *first = join_as("u1", "'room_size':1");
    host_peer *second = join_as("u1", "");
    assert_peer_failed(first, "replaced");
    only_like(second->snapshot, "{'type':'entity'}");
    ck_assert_int_eq(object_int(peer_welcome(second), "entity"), 2);
    assert_peer_failed(peer_try_join("'room':'r1','resume':'%s'", first->session.resume_token.text),
                       "stale_token");
    peer_drop(second);
    host_run(2);
    ck_assert_str_eq(players_seen_by(join_as("u1", "")), "u1");
    ck_assert_uint_eq(journal_count(), 1);
    host_finish();
}

TEST(many_joins_with_one_ticket_in_one_tick_take_one_seat)
{
    start();
    for (int i = 0; i < 5; i++)
        peer_say(peer_connect(), "{'op':'join','protocol':1,'room':'r1','ticket':'%s'}",
                 jwt_of("'room':'r1','sub':'u1','room_size':2"));
    ck_assert_str_eq(players_seen_by(join_as("u2", "")), "u1 u2");
    host_finish();
}

TEST(a_refused_join_a_spectator_and_a_nameless_player_replace_nobody)
{
    start();
    host_peer *ann = join_as("u1", "");
    host_peer *nameless = join_as("", "");
    assert_peer_failed(join_as("u1", "'loadout':{'weapon':'pan'}"), "bad_ticket");
    host_peer *watcher = join_as("u1", "'role':'spectator'");
    peer_welcome(join_as("u1", "'role':'director'"));
    peer_welcome(join_as("", ""));
    ck_assert(!ann->is_closed && !nameless->is_closed);
    peer_welcome(join_as("u1", ""));
    ck_assert(!watcher->is_closed);
    host_finish();
}
