/* The limits that an operator can set: each holds exactly, is counted, and spares other clients. */
#include "core/clock.h"
#include "disk/file.h"
#include "support/host.h"

#define MS FS_NS_PER_MS

static void assert_failed_and_counted(const host_peer *peer, fs_fault fault)
{
    assert_peer_failed(peer, fs_fault_code(fault));
    ck_assert_uint_eq(host_stats().faults[fault], 1);
}

static void send_ping_of_size(host_peer *peer, int size)
{
    /* A map, "op", "ping", "x" and the head of a str16. */
    enum { OVERHEAD = 1 + 3 + 5 + 2 + 3 };
    peer_say(peer, "{'op':'ping','x':'%0*d'}", size - OVERHEAD, 0);
}

TEST(a_frame_may_be_as_large_as_the_limit)
{
    host_def()->limits.frame_bytes = 300;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    send_ping_of_size(ann, 300);
    ck_assert(!ann->is_closed);
    send_ping_of_size(ann, 301);
    assert_failed_and_counted(ann, FS_FAULT_FRAME_TOO_LARGE);
    assert_contains(ann->session.error.message, "301 bytes; the limit is 300");
    host_finish();
}

static void send_ping_of_depth(host_peer *peer, int depth)
{
    static const char start[] = "\x82\xa2op\xa4ping\xa1x";
    fs_buffer payload = {0};
    fs_buffer_append(&payload, start, strlen(start));
    for (int level = 2; level <= depth; level++)
        fs_buffer_append(&payload, "\x91", 1);
    fs_buffer_append(&payload, "\x01", 1);
    peer_send_payload(peer, fs_buffer_bytes(&payload));
    fs_buffer_free(&payload);
}

static const int depths[] = {2, 5, 32};

TEST_EACH(a_frame_may_be_as_deep_as_the_limit, i, FS_COUNT(depths))
{
    host_def()->limits.frame_depth = depths[i];
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    send_ping_of_depth(ann, depths[i]);
    ck_assert(!ann->is_closed);
    send_ping_of_depth(ann, depths[i] + 1);
    assert_failed_and_counted(ann, FS_FAULT_FRAME_TOO_DEEP);
    host_finish();
}

TEST(the_wait_for_a_join_can_be_set)
{
    host_def()->limits.join_s = 2;
    host_start();
    host_peer *idler = peer_connect();
    host_run(120);
    ck_assert(!idler->is_closed);
    host_run(30);
    assert_failed_and_counted(idler, FS_FAULT_JOIN_TIMEOUT);
    host_finish();
}

TEST(the_queue_for_a_slow_reader_can_be_set)
{
    host_def()->limits.queue_bytes = 20000;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *sleeper = peer_watch("r1");
    sleeper->is_slow = true;
    size_t before = ann->received.size;
    for (int facing = 0; !sleeper->is_closed; facing++) {
        peer_say(ann, "{'op':'face','facing':%d}", facing);
        host_run(1);
    }
    /* The two are sent the same, but for the first write, which the host took. */
    ck_assert_uint_gt(ann->received.size - before, 20000);
    ck_assert_uint_lt(ann->received.size - before, 20100);
    assert_failed_and_counted(sleeper, FS_FAULT_SLOW_READER);
    host_finish();
}

TEST(commands_past_the_rate_are_rejected_in_order_and_never_reach_the_world)
{
    host_def()->limits.commands_per_s = 10;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    /* Two seconds' worth is saved up. */
    for (int seq = 1; seq <= 23; seq++)
        peer_say(ann, "{'op':'face','facing':%d,'seq':%d}", seq, seq);
    host_run(1);
    ck_assert_uint_eq(count_like(bob->events, "{'type':'faced'}"), 20);
    ck_assert_uint_eq(count_like(bob->events, "{'type':'rejected'}"), 0);
    json_t *refusals = objects_like(
        ann->events, "{'type':'rejected','entity':1,'command':'face','reason':'rate_limited'}");
    ck_assert_str_eq(objects_column(refusals, "seq"), "21 22 23");
    ck_assert_str_eq(objects_column(ann->acks, "seq"), "23");
    ck_assert_uint_eq(host_stats().limited_commands, 3);

    /* A tenth of a second earns one more. */
    host_run(6);
    peer_say(ann, "{'op':'face','facing':24}");
    peer_say(ann, "{'op':'face','facing':25}");
    host_run(1);
    only_like(bob->events, "{'type':'faced','facing':24}");
    ck_assert_uint_eq(host_stats().limited_commands, 4);
    host_finish();
}

TEST(a_large_burst_is_rejected_and_the_client_plays_on)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    for (int i = 0; i < 3000; i++)
        peer_say(ann, "{'op':'move','dir':0}");
    host_run(1);
    ck_assert_uint_eq(count_like(ann->events, "{'reason':'rate_limited'}"), 3000 - 600);
    ck_assert(!ann->is_closed);
    host_finish();
}

TEST(resuming_earns_no_commands_and_has_a_rate_of_its_own)
{
    host_def()->limits.commands_per_s = 10;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    const char *token = object_text(peer_welcome(ann), "resume");
    /* Ten at once; and the ten ticks that they take earn neither another, nor two commands. */
    for (int resumes = 0; resumes < 10; resumes++) {
        for (int i = 0; i < 20; i++)
            peer_say(ann, "{'op':'face','facing':1}");
        ann = peer_try_join("'room':'r1','resume':'%s'", token);
    }
    ck_assert_uint_eq(host_stats().limited_commands, 200 - 21);
    assert_failed_and_counted(peer_try_join("'room':'r1','resume':'%s'", token),
                              FS_FAULT_RATE_LIMITED);
    ck_assert_int_eq(ann->session.state, FS_CLIENT_JOINED);
    host_finish();
}

TEST_EACH(spectators_have_a_limit, limit, 3)
{
    host_def()->limits.spectators = limit;
    host_start();
    for (int i = 0; i < limit; i++)
        peer_watch("r1");
    assert_failed_and_counted(peer_try_join("'room':'r1','role':'spectator'"), FS_FAULT_ROOM_FULL);
    peer_join("r1", "ann");
    host_finish();
}

TEST(a_flood_of_any_frames_closes_its_connection)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_run(1);
    int sent = 0;
    for (; sent < 100000 && !ann->is_closed; sent++)
        peer_say(ann, "{'op':'pong'}");
    /* Two seconds at ten times 300 a second, and the one too many. */
    ck_assert_int_eq(sent, 6001);
    assert_failed_and_counted(ann, FS_FAULT_RATE_LIMITED);
    host_finish();
}

static const fs_entity *entity_in(const char *room)
{
    return fs_world_entity(fs_match_world(host_live_match(room)), 1);
}

/* Each player has a room of its own, so that nobody is in another's way. */
TEST(f16_flooding_makes_nobody_walk_or_attack_faster)
{
    static const int rates[] = {10, 60, 1200};
    static const char *const rooms[] = {"slow", "steady", "flood"};
    host_peer *players[3];
    host_start();
    for (int i = 0; i < 3; i++) {
        players[i] = peer_join(rooms[i], "ann");
        host_direct(rooms[i], 1, "{'op':'teleport','x':-15000,'z':0}");
    }
    host_run(1);
    for (int tick = 0; tick < 300; tick++) {
        for (int i = 0; i < 3; i++)
            for (int n = (tick * rates[i] + 59) / 60; n < ((tick + 1) * rates[i] + 59) / 60; n++)
                peer_say(players[i], n % 2 ? "{'op':'attack'}" : "{'op':'move','dir':9000}");
        host_run(1);
    }
    /* A human walks 5 m a second, and may attack every 24 ticks. */
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(entity_in(rooms[i])->x, -15000 + 5 * 5000);
        json_t *attacks = objects_like(players[i]->events, "{'type':'attack_started'}");
        ck_assert_uint_ge(json_array_size(attacks), 3);
        for (size_t n = 1; n < json_array_size(attacks); n++)
            ck_assert_int_ge(object_int(json_array_get(attacks, n), "tick") -
                                 object_int(json_array_get(attacks, n - 1), "tick"),
                             24);
        ck_assert_int_eq(count_like(players[i]->events, "{'reason':'rate_limited'}") > 0,
                         rates[i] > 300);
        ck_assert(!players[i]->is_closed);
    }
    host_finish();
}

/* Runs ticks at 50 Hz, each this late. */
static void run_late(int ticks, uint64_t lateness_ns)
{
    for (int i = 0; i < ticks; i++)
        host_advance_to(host_stats().ticks * 20 * MS + lateness_ns);
}

static host_peer *ask_for(const char *room, uint64_t lateness_ns)
{
    host_peer *peer = peer_connect();
    peer_say(peer, "{'op':'join','protocol':1,'room':'%s'}", room);
    run_late(1, lateness_ns);
    return peer;
}

TEST(a_second_of_late_ticks_closes_the_door_to_new_rooms_until_they_are_on_time)
{
    host_def()->tick_hz = 50;
    host_def()->limits.lateness_ms = 10;
    host_start();
    peer_join("old", "ann");
    run_late(100, 10 * MS);
    run_late(49, 11 * MS);
    ck_assert(!host_stats().is_overloaded);
    run_late(1, 11 * MS);
    assert_failed_and_counted(ask_for("new", 11 * MS), FS_FAULT_OVERLOADED);
    ck_assert_int_eq(ask_for("old", 11 * MS)->session.state, FS_CLIENT_JOINED);
    ck_assert_uint_eq(host_stats().dropped_ns, 0);

    run_late(49, 0);
    ck_assert(host_stats().is_overloaded);
    run_late(1, 0);
    ck_assert_int_eq(ask_for("new", 0)->session.state, FS_CLIENT_JOINED);
    host_finish();
}

TEST(one_stall_is_no_overload)
{
    host_start();
    for (int tick = 0; tick <= 15; tick++) {
        host_advance_to(250 * MS);
        ck_assert(!host_stats().is_overloaded);
    }
    host_advance_to(9000 * MS);
    ck_assert(!host_stats().is_overloaded);
    host_finish();
}

static void assert_in_table(const char *page, const char *flag, int usual, fs_fault fault)
{
    char cells[128];
    snprintf(cells, sizeof cells, "| `--%s` | %d", flag, usual);
    assert_contains(page, cells);
    const char *row = strstr(page, cells);
    const char *code = strstr(row, fs_fault_code(fault));
    ck_assert_msg(code && code < strchr(row, '\n'), "the row of --%s lacks its error", flag);
}

TEST(the_manual_gives_each_limit_its_default_and_its_error)
{
    fs_buffer page = {0};
    fs_error error;
    ck_assert(fs_file_read(FORMSHIFT_SOURCE_DIR "/docs/operations.md", &page, &error));
    fs_buffer_print(&page, "%s", "");
#define LIMIT(member, flag, usual, least, most, fault, help)                                       \
    assert_in_table((const char *)page.data, flag, usual, FS_FAULT_##fault);
#include "core/limits.def"
    fs_buffer_free(&page);
}
