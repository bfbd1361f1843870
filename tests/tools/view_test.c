/* What `replay view` refuses, on the command line and over HTTP. tests/tools/page has the page. */
#include <stdlib.h>
#include <unistd.h>

#include "page/files.h"
#include "support/arena_match.h"
#include "support/program.h"
#include "support/web_client.h"

/* Records m.fsr, with ticks 0 to 99. In a build without the page, checks that refusal instead. */
static bool record_if_viewable(void)
{
    scratch_write("scenario", "0 ann spawn\n0 bob spawn\n20 bob damage amount=100\n");
    program_exited(program_run("run scenario --record m.fsr --ticks 100"), 0);
    size_t count;
    if (fs_page_replay_files(&count))
        return true;
    assert_refused(program_run("replay view m.fsr --port 0"), "-DFORMSHIFT_PAGE=ON");
    return false;
}

static program *view(void)
{
    program *viewer = program_start("replay view m.fsr --port 0");
    program_await(viewer, "/\n");
    viewer->port = (int)strtol(strrchr(viewer->out, ':') + 1, NULL, 10);
    return viewer;
}

static const char *get(const program *viewer, const char *target, const char *headers)
{
    return web_read_rest(web_ask(viewer->port, "GET %s HTTP/1.1\r\n%s\r\n", target, headers));
}

#define OWN_HOST "Host: 127.0.0.1\r\n"

TEST(what_cannot_be_shown_is_refused_before_it_listens)
{
    if (!record_if_viewable())
        return;
    assert_refused(program_run("replay view missing.fsr --port 0"), "missing.fsr");
    assert_refused(program_run("replay view m.fsr --port 0 --tick 100"), "it has ticks 0 to 99");
    assert_refused(program_run("replay view abc --port 0 --db missing.db"), "missing.db");
    ck_assert_int_ne(access(scratch_path("missing.db"), F_OK), 0);
    assert_refused(program_run("replay view m.fsr --port %d", view()->port), "cannot listen");

    scratch_write("junk.fsr", "These are not the bytes of any match at all.\n");
    program *junk = program_exited(program_run("replay view junk.fsr --port 0"), 1);
    assert_contains(junk->err, "corrupt at tick 0");
    ck_assert_str_eq(junk->out, "");
}

TEST(a_bad_query_gets_400_and_the_ticks_that_there_are)
{
    static const char *const targets[] = {"/ticks",          "/ticks?from=",
                                          "/ticks?from=-1",  "/ticks?from=1.5",
                                          "/ticks?from=100", "/ticks?from=4294967296",
                                          "/ticks?tick=1",   "/ticks?from=99999999999999999999999"};
    if (!record_if_viewable())
        return;
    program *viewer = view();
    for (size_t i = 0; i < FS_COUNT(targets); i++) {
        const char *answer = get(viewer, targets[i], OWN_HOST);
        assert_contains(answer, "HTTP/1.1 400");
        assert_contains(answer, "a tick from 0 to 99");
    }
    program_exited(program_end(viewer, SIGINT), 0);
}

TEST(only_its_own_page_gets_the_match_and_nobody_gets_a_room)
{
    static const char *const targets[] = {"/match", "/ticks?from=0"};
    if (!record_if_viewable())
        return;
    program *viewer = view();
    for (size_t i = 0; i < FS_COUNT(targets); i++) {
        assert_contains(get(viewer, targets[i], OWN_HOST), "HTTP/1.1 200");
        assert_contains(get(viewer, targets[i], "Host: other.example\r\n"), "HTTP/1.1 403");
        assert_contains(get(viewer, targets[i], OWN_HOST "Origin: http://other.example\r\n"),
                        "HTTP/1.1 403");
    }
    int socket = web_upgrade(viewer->port, "/", OWN_HOST);
    web_say(socket, "{'op':'join','protocol':1,'room':'r'}");
    web_await(socket, "{'op':'error','code':'unknown_pack'}");
    program_exited(program_end(viewer, SIGINT), 0);
    ck_assert_int_ne(access(scratch_path("formshift.db"), F_OK), 0);
}

TEST(it_goes_on_showing_a_match_whose_file_has_changed)
{
    if (!record_if_viewable())
        return;
    program *viewer = view();
    scratch_write("m.fsr", "");
    assert_contains(get(viewer, "/match", OWN_HOST), "\"kills\":[[20,2,0]]");
    assert_contains(get(viewer, "/ticks?from=99", OWN_HOST), "HTTP/1.1 200");
    assert_contains(get(viewer, "/ticks?from=0", OWN_HOST), "HTTP/1.1 200");
    program_exited(program_end(viewer, SIGTERM), 0);
}

/* Its hp changes with no command in tick 5, and the snapshots after that agree with the change. */
static void record_diverged(void)
{
    fs_buffer file = {0};
    fs_match *match = arena_match_begin(&file);
    const fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, 1);
    fs_match_queue(match, &spawn);
    for (int tick = 0; tick < 2000; tick++) {
        if (tick == 5)
            ((fs_entity *)fs_world_entity(fs_match_world(match), 1))->hp--;
        fs_match_step(match);
    }
    fs_match_finish(match);
    scratch_write_bytes("m.fsr", file.data, file.size);
    fs_buffer_free(&file);
}

TEST(a_diverged_match_is_not_shown_past_that_even_from_a_later_snapshot)
{
    if (!record_if_viewable())
        return;
    record_diverged();
    program *viewer = view();
    assert_contains(get(viewer, "/match", OWN_HOST), "\"verdict\":\"diverged\"");
    assert_contains(get(viewer, "/ticks?from=4", OWN_HOST), "HTTP/1.1 200");
    assert_contains(get(viewer, "/ticks?from=1900", OWN_HOST), "a tick from 0 to 4");
    assert_contains(program_exited(program_end(viewer, SIGINT), 1)->err, "diverged at tick 5");
}
