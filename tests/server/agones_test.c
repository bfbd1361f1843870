/* The program beside a stand-in sidecar. */
#include <unistd.h>

#include "agones/agones.h"
#include "io/server.h"
#include "server/sidecar.h"
#include "support/loopback.h"

#define OUTAGE "failed, and will be tried again"

static program *serve_beside(const sidecar *car, const char *flags)
{
    return program_listening(
        program_start("AGONES_SDK_HTTP_PORT=%d serve --port 0 --db test.db %s", car->port, flags));
}

static program *serve_until_ready(sidecar *car, const char *flags)
{
    sidecar_listen(car);
    program *server = serve_beside(car, flags);
    sidecar_await(car, car->readies > 0 && car->watcher >= 0);
    return server;
}

static int ask_to_join(const program *server, const char *room)
{
    fs_buffer join = {0};
    fs_buffer_print(&join, "{'op':'join','protocol':1,'room':'%s'}", room);
    int client = loopback_connect(server->port);
    loopback_say(client, (const char *)join.data);
    fs_buffer_free(&join);
    return client;
}

static int join(const program *server, const char *room)
{
    int client = ask_to_join(server, room);
    loopback_await(client, "welcome");
    return client;
}

static bool is_in(const sidecar *car, const char *state)
{
    return strcmp(car->state, state) == 0;
}

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void assert_match_verifies(void)
{
    only_like(program_json(program_run("replay verify --db test.db --json")),
              "{'verdict':'match'}");
}

TEST(f24_a_sidecar_that_is_late_and_later_hangs_holds_nothing_up)
{
    sidecar car = sidecar_create();
    program *server = serve_beside(&car, "");
    program_await(server, "connection refused");
    int ann = join(server, "r1");
    car.refusals_left = 3;
    sidecar_listen(&car);
    sidecar_await(&car, is_in(&car, "Allocated") && car.count == 1 && car.healths > 0);
    program_await(server, "sidecar answers");

    /* While it is not pumped, it takes connections and answers none. */
    program_await(server, "no answer in time");
    ck_assert_int_eq(count_in(server->err, OUTAGE), 2);
    close(join(server, "r1"));
    sidecar_cut_stream(&car);
    int healths = car.healths;
    sidecar_await(&car, car.watcher >= 0 && car.healths > healths + 1);
    loopback_say(ann, "{'op':'ping'}");
    loopback_await(ann, "pong");

    kill(server->pid, SIGINT);
    sidecar_await(&car, car.shutdowns == 1);
    program_exited(program_wait(server), 0);
    assert_match_verifies();
}

static fs_controls *controls_of_stopped_server(uv_loop_t *loop)
{
    fs_server_def def = fs_server_def_default();
    def.port = 0;
    def.database = scratch_path("test.db");
    def.controls = fs_controls_create();
    fs_error error;
    fs_server *server = fs_server_start(loop, &def, &error);
    ck_assert_msg(server, "%s", error.message);
    fs_server_stop(server);
    uv_run(loop, UV_RUN_DEFAULT);
    ck_assert(fs_server_finish(server, &error));
    return def.controls;
}

TEST(it_is_neither_ready_nor_healthy_unless_it_ticks)
{
    sidecar car = sidecar_create();
    sidecar_listen(&car);
    uv_loop_t loop;
    uv_loop_init(&loop);
    fs_controls *controls = controls_of_stopped_server(&loop);
    fs_agones *agones = fs_agones_start(&loop, controls, &(fs_agones_def){.port = car.port});
    /* Either call would be sent along with the watch. */
    sidecar_await(&car, uv_run(&loop, UV_RUN_NOWAIT) != 0 && car.watcher >= 0);
    fs_agones_stop(agones);
    sidecar_await(&car, uv_run(&loop, UV_RUN_NOWAIT) == 0 && car.shutdowns == 1);
    ck_assert_int_eq(car.readies + car.healths, 0);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
    fs_controls_destroy(controls);
}

TEST(a_server_goes_from_allocated_back_to_ready_and_then_retires)
{
    sidecar car = sidecar_create();
    program *server = serve_until_ready(&car, "--allocation-seconds 1");
    sidecar_allocate(&car);
    sidecar_allocate(&car);
    int ann = join(server, "r1");
    sidecar_await(&car, car.count == 1);
    ck_assert(is_in(&car, "Allocated"));
    loopback_say(ann, "{'op':'leave'}");
    sidecar_await(&car, car.count == 0 && is_in(&car, "Ready"));

    car.is_retiring = true;
    sidecar_publish(&car);
    sidecar_await(&car, car.shutdowns == 1);
    program_exited(program_wait(server), 0);
}

TEST(a_server_at_its_limit_of_rooms_shows_as_full)
{
    sidecar car = sidecar_create();
    program *server = serve_until_ready(&car, "--max-rooms 1");
    int ann = join(server, "r1");
    sidecar_await(&car, car.count == SIDECAR_CAPACITY);
    loopback_say(ann, "{'op':'leave'}");
    sidecar_await(&car, car.count == 0);
}

enum { BY_SIGNAL, BY_SHUTDOWN, BY_DELETION, CAUSE_COUNT };

TEST_EACH(f25_a_drain_ends_with_shutdown_once_the_match_is_exported, cause, CAUSE_COUNT)
{
    sidecar car = sidecar_create();
    program *server = serve_until_ready(&car, "--export-dir out --drain-seconds 600");
    sidecar_allocate(&car);
    int ann = ask_to_join(server, "r1");
    const char *match = object_text(loopback_await(ann, "welcome"), "match");
    car.state = cause == BY_SHUTDOWN ? "Shutdown" : car.state;
    car.is_deleted = cause == BY_DELETION;
    sidecar_publish(&car);
    if (cause == BY_SIGNAL)
        kill(server->pid, SIGTERM);
    loopback_await(ann, "draining");
    /* Kubernetes follows up with its signal, which must not count as a second one. */
    if (cause != BY_SIGNAL)
        kill(server->pid, SIGTERM);
    sidecar_await(&car, car.count == SIDECAR_CAPACITY);
    ck_assert_str_eq(object_text(loopback_await(ask_to_join(server, "r2"), "error"), "code"),
                     "draining");
    ck_assert_int_eq(car.shutdowns, 0);

    loopback_say(ann, "{'op':'leave'}");
    sidecar_await(&car, car.shutdowns == 1);
    only_like(program_json(program_run("replay verify out/%s.fsr --json", match)),
              "{'verdict':'match'}");
    program_exited(program_wait(server), 0);
}

TEST_EACH(f25_a_sidecar_that_is_gone_or_hangs_does_not_keep_the_server, is_gone, 2)
{
    sidecar car = sidecar_create();
    program *server = serve_until_ready(&car, "--drain-seconds 0");
    int ann = join(server, "r1");
    if (is_gone)
        sidecar_refuse(&car);
    program_exited(program_end(server, SIGTERM), 0);
    assert_contains(server->err, is_gone ? "POST /shutdown: connection refused"
                                         : "POST /shutdown: no answer in time");
    ck_assert_str_eq(object_text(loopback_await(ann, "error"), "code"), "shutting_down");
    assert_match_verifies();
}

TEST(a_server_that_cannot_start_says_nothing_to_the_sidecar)
{
    sidecar car = sidecar_create();
    /* It does not listen, so a call would add a line to the log. */
    assert_refused(program_run("AGONES_SDK_HTTP_PORT=%d serve --port 0 --pack nowhere", car.port),
                   "nowhere");
    assert_refused(program_run("AGONES_SDK_HTTP_PORT=http serve --port 0"),
                   "AGONES_SDK_HTTP_PORT: expected 1 to 65535; got \"http\"");
}
