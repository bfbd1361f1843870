/* Each error code ends the connection that earned it, and no other. */
#include "base/hash.h"
#include "support/host.h"

static host_peer *bystander;

static void start_with_bystander(void)
{
    host_start();
    bystander = peer_join("r1", "bystander");
}

static void finish_with_bystander_unharmed(void)
{
    peer_say(bystander, "{'op':'face','facing':4321}");
    host_run(1);
    only_like(bystander->events, "{'type':'faced','entity':1,'facing':4321}");
    host_finish();
}

#define JOIN(fields) "{'op':'join','protocol':1," fields "}"

static const struct {
    bool has_joined;
    const char *frame;
    const char *code;
    const char *explanation;
} mistakes[] = {
    {false, "[1,2]", "bad_frame", "expected a map"},
    {true, "{'seq':1}", "bad_frame", "op"},
    {true, "{'op':7}", "bad_frame", "op"},
    {true, "{'op':'pirouette'}", "unknown_op", "\"pirouette\"; expected one of"},
    {false, "{'op':'attack'}", "not_joined", "expected a join"},
    {true, JOIN("'room':'r2'"), "already_joined", "only once"},
    {false, "{'op':'join','protocol':99}", "unsupported_protocol", "99"},
    {false, "{'op':'join','room':'r1'}", "bad_field", "protocol"},
    {false, JOIN("'name':'ann'"), "bad_field", "room"},
    {false, JOIN("'room':''"), "bad_field", "room"},
    {false, JOIN("'room':'r1','role':'king'"), "bad_field", "player, spectator"},
    {true, "{'op':'switch'}", "bad_field", "form"},
    {true, "{'op':'move'}", "bad_field", "dir"},
    {true, "{'op':'attack','seq':-1}", "bad_field", "seq"},
    {true, "{'op':'attack','tick':'soon'}", "bad_field", "tick"},
    {false, JOIN("'room':'r1','role':'director'"), "forbidden", "ticket"},
    {false, JOIN("'room':'r2','pack':'chess'"), "unknown_pack", "chess"},
    {false, JOIN("'room':'r2','map':'moon'"), "unknown_map", "moon"},
    {false, JOIN("'room':'r1','pack':'chess'"), "room_mismatch", "arena"},
    {false, JOIN("'room':'r1','map':'moon'"), "room_mismatch", "arena"},
};

TEST_EACH(a_mistake_is_explained, i, FS_COUNT(mistakes))
{
    start_with_bystander();
    host_peer *peer = mistakes[i].has_joined ? peer_join("r1", "ann") : peer_connect();
    peer_say(peer, "%s", mistakes[i].frame);
    peer_say(peer, "{'op':'ping'}");
    assert_peer_failed(peer, mistakes[i].code);
    assert_contains(peer->session.error.message, mistakes[i].explanation);
    ck_assert_uint_eq(host_stats().rooms, 1);
    finish_with_bystander_unharmed();
}

static const struct {
    fs_bytes bytes;
    const char *code;
} malformed[] = {
    {LITERAL_BYTES("\0\0\x40\x01"), "frame_too_large"},
    {LITERAL_BYTES("\xff\xff\xff\xff"), "frame_too_large"},
    {LITERAL_BYTES("\0\0\0\0"), "bad_frame"},
    {LITERAL_BYTES("\0\0\0\x01\xc1"), "bad_frame"},
    {LITERAL_BYTES("\0\0\0\x04\x81\xa2op"), "bad_frame"},
    {LITERAL_BYTES("\0\0\0\x0a\x81\xa2op\xa4ping\x01"), "bad_frame"},
    {LITERAL_BYTES("\0\0\0\x05\xdf\xff\xff\xff\xff"), "bad_frame"},
    {LITERAL_BYTES("\0\0\0\x15\x83\xa2op\xa4move\xa3seq\x01\xa3seq\x02\0\0"), "bad_frame"},
    {LITERAL_BYTES("\0\0\0\x13\x83\xa2op\xa4move\xa3seq\x01\xa3seq\x02"), "bad_field"},
};

TEST_EACH(malformed_bytes_get_an_error, i, FS_COUNT(malformed))
{
    start_with_bystander();
    host_peer *ann = peer_join("r1", "ann");
    peer_send(ann, malformed[i].bytes);
    assert_peer_failed(ann, malformed[i].code);
    finish_with_bystander_unharmed();
}

TEST(a_damaged_join_is_either_welcomed_or_explained)
{
    uint64_t random = 1;
    start_with_bystander();
    for (int i = 0; i < 300; i++) {
        uint8_t join[] = "\x85\xa2op\xa4join\xa8protocol\x01\xa4room\xa2r2\xa4name\xa2jo\xa1x\x91";
        join[fs_random_below(&random, sizeof join)] = (uint8_t)fs_random_next(&random);
        host_peer *peer = peer_connect();
        peer_send_payload(peer, (fs_bytes){join, sizeof join});
        host_run(1);
        if (peer->session.state == FS_CLIENT_JOINED)
            peer_say(peer, "{'op':'leave'}");
        else
            assert_peer_failed(peer, peer->session.error_code.text);
    }
    finish_with_bystander_unharmed();
}

TEST(a_connection_that_only_pings_is_closed_after_ten_seconds)
{
    start_with_bystander();
    host_peer *idler = peer_connect();
    for (int second = 0; second < 10; second++) {
        peer_say(idler, "{'op':'ping'}");
        host_run(60);
    }
    ck_assert(!idler->is_closed);
    host_run(60);
    assert_peer_failed(idler, "join_timeout");
    finish_with_bystander_unharmed();
}

TEST(a_full_room_takes_a_player_again_once_one_has_left)
{
    host_def()->limits.room_size = 2;
    start_with_bystander();
    host_peer *ann = peer_join("r1", "ann");
    assert_peer_failed(peer_try_join("'room':'r1'"), "room_full");
    peer_say(ann, "{'op':'leave'}");
    host_run(1);
    peer_join("r1", "bob");
    finish_with_bystander_unharmed();
}

TEST(rooms_and_connections_have_their_limits)
{
    host_def()->limits.rooms = 1;
    host_def()->limits.connections = 2;
    start_with_bystander();
    assert_peer_failed(peer_try_join("'room':'r2'"), "too_many_rooms");
    peer_join("r1", "ann");
    assert_peer_failed(peer_connect(), "server_full");
    finish_with_bystander_unharmed();
}

TEST_EACH(commands_cannot_pile_up_before_or_after_the_welcome, is_welcomed, 2)
{
    host_def()->limits.commands_per_s = 10000;
    start_with_bystander();
    host_peer *ann = peer_connect();
    peer_say(ann, JOIN("'room':'r1'"));
    host_run(is_welcomed);
    int sent = 0;
    for (; sent < 10000 && !ann->is_closed; sent++)
        peer_say(ann, "{'op':'face','facing':1,'tick':50}");
    ck_assert_int_gt(sent, 100);
    assert_peer_failed(ann, "too_many_commands");
    finish_with_bystander_unharmed();
}

TEST(a_match_ends_at_its_last_possible_tick)
{
    start_with_bystander();
    host_peer *ann = peer_join("old", "ann");
    /* A year of ticks is too long to run, so this match cannot verify. */
    ((fs_world *)fs_match_world(host_live_match("old")))->counters.tick = FS_TICK_MAX - 2;
    host_run(1);
    ck_assert(!ann->is_closed);
    host_run(2);
    assert_peer_failed(ann, "match_ended");
    ck_assert(journal_find(ann->session.match.text)->has_ended);
    ck_assert(!bystander->is_closed);
    host_stop();
}
