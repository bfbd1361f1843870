/* `formshift watch`, and a live match all the way to its verified file. */
#include "support/loopback.h"
#include "support/program.h"

static json_t *public_part(const json_t *events, const json_t *seen)
{
    json_t *part = object_keep(json_array());
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (count_like(seen, "{'type':'%s'}", object_text(event, "type")) > 0)
            json_array_append(part, event);
    }
    return part;
}

TEST(what_is_watched_live_is_what_the_exported_match_replays)
{
    program *server = program_serve("");
    program *watch =
        program_start("watch --connect 127.0.0.1:%d --room bots-1 --json", server->port);
    program_await(watch, "watching");
    program_exited(program_run("bots --connect 127.0.0.1:%d --clients 4 --seconds 2", server->port),
                   0);
    for (int id = 1; id <= 4; id++) {
        char despawn[64];
        snprintf(despawn, sizeof despawn, "\"type\":\"despawned\",\"entity\":%d", id);
        program_await(watch, despawn);
    }
    program_exited(program_end(server, SIGINT), 0);
    json_t *seen = program_json(program_wait(watch));
    ck_assert_uint_eq(count_like(seen, "{'type':'spawned'}"), 4);
    ck_assert_uint_gt(count_like(seen, "{'type':'moved'}"), 0);
    ck_assert_uint_eq(count_like(seen, "{'type':'energy'}"), 0);

    json_t *match =
        only_like(program_json(program_run("replay list --db test.db --json")), "{'ended':true}");
    program_exited(program_run("replay export %.8s m.fsr --db test.db", object_text(match, "id")),
                   0);
    json_t *stored =
        only_like(program_json(program_run("replay verify --db test.db --json")), "{}");
    only_like(program_json(program_run("replay verify m.fsr --json")),
              "{'verdict':'match','room':'bots-1','ticks':%d,'checksum':'%s'}",
              object_int(match, "ticks"), object_text(stored, "checksum"));
    json_t *replayed = program_json(program_run("replay events m.fsr --json"));
    ck_assert_uint_ge(count_like(replayed, "{'type':'energy'}"), 4);
    assert_same_objects(seen, public_part(replayed, seen));
}

TEST(a_late_watcher_knows_names_from_the_snapshot)
{
    program *server = program_serve("");
    int ann = loopback_connect(server->port);
    loopback_say(ann, "{'op':'join','protocol':1,'room':'r1','name':'ann'}");
    loopback_await(ann, "welcome");
    program *watch = program_start("watch --connect 127.0.0.1:%d --room r1", server->port);
    program_await(watch, "watching");
    loopback_say(ann, "{'op':'face','facing':1234}");
    program_await(watch, "facing=1234");
    assert_contains(program_exited(program_end(watch, SIGINT), 0)->out, " ann ");

    only_like(program_json(program_run("watch --connect 127.0.0.1:%d --room r1 --seconds 1 "
                                       "--snapshot --json",
                                       server->port)),
              "{'type':'entity','name':'ann','facing':1234}");
}

TEST(a_lost_server_is_exit_1)
{
    program *server = program_serve("");
    program *watch = program_start("watch --connect 127.0.0.1:%d --room r1", server->port);
    program_await(watch, "watching");
    program_end(server, SIGKILL);
    program_exited(program_wait(watch), 1);
}

TEST(no_server_or_no_room_is_one_line)
{
    int port;
    loopback_bind(&port);
    assert_refused(program_run("watch --connect 127.0.0.1:%d --room r1", port), "refused");
    assert_refused(program_run("watch --connect 127.0.0.1:%d", port), "expected --room");
}

TEST(a_drain_is_told_on_stderr)
{
    program *server = program_serve("--drain-seconds 600");
    loopback_say(loopback_connect(server->port), "{'op':'join','protocol':1,'room':'r1'}");
    program *watch = program_start("watch --connect 127.0.0.1:%d --room r1", server->port);
    program_await(watch, "watching");
    ck_assert_int_eq(kill(server->pid, SIGTERM), 0);
    program_await(watch, "draining");
    program_end(server, SIGINT);
    assert_contains(program_exited(program_wait(watch), 0)->err, "is draining, and stops within");
}

/* Whether the lone NPC, far from the spawn point, is among the rows that it prints. */
static bool sees_npc(const program *server, const char *flags, const char *expected_words)
{
    program *watch = program_start("watch --connect 127.0.0.1:%d --room r1 --snapshot --json %s",
                                   server->port, flags);
    program_await(watch, expected_words);
    if (flags[0])
        program_await(watch, "\"npc\":\"swarm\"");
    return count_like(program_json(program_end(watch, SIGINT)), "{'npc':'swarm'}") > 0;
}

TEST(in_a_zone_it_says_what_it_hears_and_looks_where_it_is_told)
{
    scratch_write("secret", "0123456789abcdef0123456789abcdef");
    program *server = program_serve("--open --secret-file secret --pack " FORMSHIFT_SOURCE_DIR
                                    "/tests/proto/glade.yaml");
    ck_assert(!sees_npc(server, "", "within 5 m of the first spawn point"));
    ck_assert(sees_npc(server, "--at -50000,-50000", "within 5 m of -50000,-50000"));
    ck_assert(sees_npc(server, "--entity wolf@1", "within 5 m of entity 1"));
    ck_assert(sees_npc(server, "--all --secret-file secret", "watching"));
}

TEST(a_view_that_cannot_be_had_is_refused)
{
    assert_refused(program_run("watch --room r1 --at 5"), "expected X,Z");
    assert_refused(program_run("watch --room r1 --at 5,10000001"), "expected X,Z");
    assert_refused(program_run("watch --room r1 --entity ann"), "expected an id");
    assert_refused(program_run("watch --room r1 --at 1,2 --entity 3"), "only one of");
    assert_refused(program_run("watch --room r1 --all"), "needs the server's secret");
}
