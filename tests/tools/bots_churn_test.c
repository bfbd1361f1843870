/* Bots that come, go and misbehave, against a real server. */
#include "bots/workload.h"
#include "support/program.h"

static program *start_bots(const program *server, const char *workload, const char *flags)
{
    scratch_write("churn.yaml", workload);
    return program_start("bots --connect 127.0.0.1:%d --workload churn.yaml --json %s",
                         server->port, flags);
}

static json_t *report_of(program *bots, int status)
{
    return only_like(objects_of_lines(program_exited(program_wait(bots), status)->out), "{}");
}

static int count_in(const json_t *report, const char *tally, const char *name)
{
    return (int)json_integer_value(json_object_get(json_object_get(report, tally), name));
}

TEST_EACH(every_ending_is_survived_and_every_match_verifies, is_websocket, 2)
{
    program *server = program_serve("");
    json_t *report = report_of(
        start_bots(server,
                   "room_size: 4\nvisit_s: 0.05\n"
                   "endings: {leave: 2, vanish: 2, reset: 2, resume: 2, half_frame: 2, stall: 2,"
                   " lurk: 1, flood: 1, rubbish: 4}\n",
                   is_websocket ? "--clients 32 --seconds 1 --ws"
                                : "--clients 32 --seconds 1 --verify --db test.db"),
        0);
    ck_assert_int_eq(object_int(report, "joined"), 32);
    for (fs_visit_end ending = 0; ending < FS_VISIT_END_COUNT; ending++)
        ck_assert_msg(count_in(report, "endings", fs_visit_end_names[ending]) > 0, "no %s",
                      fs_visit_end_names[ending]);
    ck_assert_int_gt(count_in(report, "expected_errors", "bad_frame"), 0);

    program_exited(program_end(server, SIGINT), 0);
    json_t *verdicts = program_json(program_run("replay verify --db test.db --json"));
    ck_assert_uint_gt(json_array_size(verdicts), 32 / 4);
}

TEST(lurkers_and_flooders_stay_until_the_server_closes_on_them)
{
    program *server = program_serve("--max-command-rate 10");
    json_t *report = report_of(
        start_bots(server, "visit_s: 0.05\ncommands_per_s: 0\nendings: {lurk: 1, flood: 1}\n",
                   "--clients 64 --seconds 1"),
        0);
    ck_assert_int_gt(count_in(report, "expected_errors", "disconnected"), 0);
    ck_assert_int_gt(count_in(report, "expected_errors", "rate_limited"), 0);
}

TEST(a_bot_that_resumes_keeps_its_entity)
{
    program *server = program_serve("");
    json_t *report = report_of(
        start_bots(server, "visit_s: 0.1\nendings: {resume: 1}\n", "--clients 1 --seconds 1"), 0);
    ck_assert_int_gt(count_in(report, "endings", "resume"), 1);
    program_end(server, SIGINT);
    json_t *match = only_like(program_json(program_run("replay list --db test.db --json")), "{}");
    program_exited(program_run("replay export %s m.fsr --db test.db", object_text(match, "id")), 0);
    only_like(program_json(program_run("replay events m.fsr --json")),
              "{'type':'spawned','name':'bot-1'}");
}

TEST(an_error_that_no_ending_asks_for_is_still_an_error)
{
    program *server = program_serve("--hold-seconds 0");
    json_t *report = report_of(
        start_bots(server, "visit_s: 0.1\nendings: {resume: 1}\n", "--clients 8 --seconds 1"), 1);
    ck_assert_int_gt(count_in(report, "errors_by_code", "stale_token"), 0);
    ck_assert_uint_eq(json_object_size(json_object_get(report, "expected_errors")), 0);
}
