/* How `formshift serve` answers signals, and a lack of descriptors. */
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/loopback.h"
#include "support/program.h"

static void assert_closed_with(int socket, const char *code)
{
    ck_assert_str_eq(object_text(loopback_await(socket, "error"), "code"), code);
    ck_assert_ptr_null(loopback_read_frame(socket));
}

static void assert_all_verify(size_t matches)
{
    json_t *verdicts = program_json(program_run("replay verify --db test.db --json"));
    ck_assert_uint_eq(json_array_size(verdicts), matches);
    ck_assert_uint_eq(count_like(verdicts, "{'verdict':'match'}"), json_array_size(verdicts));
}

static int start_drain(program *server, int socket)
{
    kill(server->pid, SIGTERM);
    return object_int(loopback_await(socket, "draining"), "seconds");
}

TEST(sigint_tells_every_client_at_once_and_closes_every_record)
{
    program *server = program_serve("--drain-seconds 3600");
    int sockets[] = {loopback_connect(server->port),
                     loopback_join(server->port, "'room':'r1'", NULL),
                     loopback_join(server->port, "'room':'r2'", NULL),
                     loopback_join(server->port, "'room':'r3','role':'spectator'", NULL)};
    program_exited(program_end(server, SIGINT), 0);
    for (size_t i = 0; i < FS_COUNT(sockets); i++)
        assert_closed_with(sockets[i], "shutting_down");
    assert_all_verify(3);
}

TEST(f25_sigterm_refuses_new_rooms_and_exits_when_the_last_match_ends)
{
    program *server = program_serve("--drain-seconds 3600");
    int ann = loopback_join(server->port, "'room':'r1'", NULL);
    ck_assert_int_eq(start_drain(server, ann), 3600);

    int latecomer = loopback_connect(server->port);
    loopback_say(latecomer, "{'op':'join','protocol':1,'room':'r2'}");
    assert_closed_with(latecomer, "draining");
    int bob = loopback_join(server->port, "'room':'r1'", NULL);
    loopback_await(bob, "draining");

    loopback_say(ann, "{'op':'leave'}");
    loopback_say(bob, "{'op':'leave'}");
    assert_contains(program_exited(program_wait(server), 0)->err, "draining");
    assert_all_verify(1);
}

TEST(f25_a_match_that_outlasts_the_drain_is_closed_whole)
{
    program *server = program_serve("--drain-seconds 1");
    int ann = loopback_join(server->port, "'room':'r1'", NULL);
    ck_assert_int_eq(start_drain(server, ann), 1);
    assert_closed_with(ann, "shutting_down");
    program_exited(program_wait(server), 0);
    assert_all_verify(1);
}

TEST(a_second_signal_cuts_the_drain_short_and_still_closes_the_records)
{
    program *server = program_serve("--drain-seconds 3600");
    int ann = loopback_join(server->port, "'room':'r1'", NULL);
    start_drain(server, ann);
    program_exited(program_end(server, SIGTERM), 0);
    assert_closed_with(ann, "shutting_down");
    assert_all_verify(1);
}

static void limit_descriptors(const program *server, rlim_t count)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = count < limit.rlim_max ? count : limit.rlim_max;
    ck_assert_int_eq(syscall(SYS_prlimit64, server->pid, RLIMIT_NOFILE, &limit, NULL), 0);
}

TEST(with_no_descriptors_left_play_goes_on_and_newcomers_wait)
{
    program *server = program_serve("");
    int ann = loopback_join(server->port, "'room':'r1'", NULL);
    limit_descriptors(server, 3);
    int bob = loopback_connect(server->port);
    loopback_say(bob, "{'op':'join','protocol':1,'room':'r1'}");
    program_await(server, "cannot accept connections, so they wait: too many open files");
    loopback_say(ann, "{'op':'ping'}");
    loopback_await(ann, "pong");

    limit_descriptors(server, 1024);
    loopback_await(bob, "welcome");
    program_exited(program_end(server, SIGINT), 0);
    assert_all_verify(1);
}

TEST(a_crowd_past_the_limit_of_connections_is_told_so)
{
    program *server = program_serve("--max-connections 1");
    int ann = loopback_join(server->port, "'room':'r1'", NULL);
    int crowd[100];
    for (size_t i = 0; i < FS_COUNT(crowd); i++)
        crowd[i] = loopback_connect(server->port);
    for (size_t i = 0; i < FS_COUNT(crowd); i++)
        assert_closed_with(crowd[i], "server_full");
    loopback_say(ann, "{'op':'ping'}");
    loopback_await(ann, "pong");
    program_exited(program_end(server, SIGINT), 0);
}
