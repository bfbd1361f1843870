/* `formshift bots` against a real server. */
#include "support/loopback.h"
#include "support/program.h"

static program *start_bots(int port, const char *flags)
{
    return program_start("bots --connect 127.0.0.1:%d %s", port, flags);
}

static json_t *report_of(program *bots, int status)
{
    return only_like(objects_of_lines(program_exited(program_wait(bots), status)->out), "{}");
}

static double ms_in(const json_t *report, const char *histogram, const char *percentile)
{
    const json_t *value = json_object_get(json_object_get(report, histogram), percentile);
    ck_assert(json_is_number(value));
    return json_number_value(value);
}

TEST(the_report_accounts_for_every_command)
{
    program *server = program_serve("");
    json_t *report =
        report_of(start_bots(server->port, "--clients 5 --room-size 2 --seconds 1 --json"), 0);
    ck_assert_int_eq(object_int(report, "clients"), 5);
    ck_assert_int_eq(object_int(report, "joined"), 5);
    ck_assert_int_eq(object_int(report, "errors"), 0);
    ck_assert_int_ge(object_int(report, "commands_sent"), 5 * 10);
    ck_assert_int_eq(object_int(report, "commands_acked"), object_int(report, "commands_sent"));
    ck_assert_int_gt(object_int(report, "frames_received"), 0);
    ck_assert_int_gt(object_int(report, "bytes_received"), object_int(report, "frames_received"));
    ck_assert_double_gt(ms_in(report, "latency_ms", "p50"), 0);
    ck_assert_double_ge(ms_in(report, "latency_ms", "p99"), ms_in(report, "latency_ms", "p50"));
    ck_assert_double_ge(ms_in(report, "latency_ms", "max"), ms_in(report, "latency_ms", "p99"));

    program_end(server, SIGINT);
    json_t *matches = program_json(program_run("replay list --db test.db --json"));
    ck_assert_uint_eq(json_array_size(matches), 3);
    only_like(matches, "{'room':'bots-3'}");
}

TEST(f3_a_stalled_server_shows_in_the_latencies_and_not_in_the_schedule)
{
    program *server = program_serve("");
    program *bots = start_bots(server->port, "--clients 4 --seconds 1000 --json");
    program_await(bots, "4/4 joined");
    program_freeze(server, 2000);
    json_t *report = report_of(program_end(bots, SIGINT), 0);
    /* Had they waited for answers, each would have sent one command in those 2 s, not 20. */
    ck_assert_int_ge(object_int(report, "commands_sent"), 4 * 19);
    ck_assert_double_ge(ms_in(report, "latency_ms", "max"), 1800);
    ck_assert_double_ge(ms_in(report, "latency_ms", "p99"), 1000);
}

TEST(f3_commands_that_get_no_answer_are_errors)
{
    program *server = program_serve("");
    program *watch = program_start("watch --connect 127.0.0.1:%d --room bots-1", server->port);
    program_await(watch, "watching");
    program *bots = start_bots(server->port, "--clients 1 --seconds 1000 --json");
    program_await(watch, "moved");
    ck_assert_int_eq(kill(server->pid, SIGSTOP), 0);
    program_freeze(bots, 500);
    json_t *report = report_of(program_end(bots, SIGINT), 1);
    int unanswered = object_int(json_object_get(report, "errors_by_code"), "unanswered");
    ck_assert_int_ge(unanswered, 3);
    ck_assert_int_eq(unanswered,
                     object_int(report, "commands_sent") - object_int(report, "commands_acked"));

    /* Their own freeze made those commands late, and they must own up to it. */
    ck_assert(json_is_true(json_object_get(report, "bots_fell_behind")));
    ck_assert_double_ge(ms_in(report, "send_lag_ms", "max"), 300);
    assert_contains(bots->err, "could not keep up");
}

TEST(a_workload_sets_the_mix_and_refusals_are_counted_by_reason)
{
    scratch_write("attacks.yaml", "commands_per_s: 40\nmix: {attack: 1}\n");
    program *server = program_serve("--set forms.human.attack.interval_ms=3600000");
    json_t *report = report_of(
        start_bots(server->port, "--clients 1 --seconds 1 --workload attacks.yaml --json"), 0);
    ck_assert_int_ge(object_int(report, "commands_sent"), 40);
    ck_assert_int_eq(object_int(json_object_get(report, "refusals"), "on_cooldown"),
                     object_int(report, "commands_sent") - 1);
    assert_refused(program_wait(start_bots(server->port, "--workload missing.yaml")),
                   "missing.yaml");
}

TEST(a_refused_join_is_an_error_with_its_code)
{
    program *server = program_serve("--max-room-size 2");
    program *bots = program_wait(start_bots(server->port, "--clients 3 --seconds 1"));
    program_exited(bots, 1);
    assert_contains(bots->out, "2 of 3 joined");
    assert_contains(bots->out, "room_full 1");
    assert_contains(bots->err, "limit of 2 players");
}

TEST(commands_past_the_rate_limit_are_refusals_and_not_errors)
{
    scratch_write("fast.yaml", "commands_per_s: 50\nmix: {face: 1}\n");
    program *server = program_serve("--max-command-rate 10");
    json_t *report = report_of(
        start_bots(server->port,
                   "--clients 1 --seconds 1 --workload fast.yaml --verify --db test.db --json"),
        0);
    ck_assert_int_gt(object_int(json_object_get(report, "refusals"), "rate_limited"), 0);
    ck_assert_int_eq(object_int(report, "commands_acked"), object_int(report, "commands_sent"));
}

TEST(with_no_server_they_end_without_waiting_out_the_run)
{
    int port;
    loopback_bind(&port);
    json_t *report = report_of(start_bots(port, "--clients 3 --seconds 86400 --json"), 1);
    ck_assert_int_eq(object_int(json_object_get(report, "errors_by_code"), "connect_failed"), 3);
}

TEST(ws_plays_over_websocket)
{
    program *server = program_serve("");
    json_t *report = report_of(start_bots(server->port, "--ws --clients 3 --seconds 1 --json"), 0);
    ck_assert_int_eq(object_int(report, "joined"), 3);
    ck_assert_int_ge(object_int(report, "commands_acked"), 3 * 10);
    ck_assert_int_eq(object_int(report, "commands_acked"), object_int(report, "commands_sent"));
}

TEST(they_play_in_a_zone_but_refuse_to_verify_one)
{
    program *server = program_serve("--set maps.arena.view_radius_mm=5000");
    program *checking = start_bots(server->port, "--clients 2 --seconds 1000 --json --verify "
                                                 "--db test.db --room-prefix checked-");
    json_t *report = report_of(start_bots(server->port, "--clients 16 --seconds 1 --json"), 0);
    ck_assert_int_ge(object_int(report, "commands_acked"), 16 * 10);
    ck_assert_int_eq(object_int(report, "commands_acked"), object_int(report, "commands_sent"));

    report = report_of(checking, 2);
    ck_assert_int_eq(object_int(json_object_get(report, "errors_by_code"), "unchecked"), 1);
    assert_contains(checking->err, "--verify cannot check a zone");
}
