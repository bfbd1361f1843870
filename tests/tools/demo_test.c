/* `formshift demo` */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "page/files.h"
#include "support/program.h"

TEST(the_demo_ends_in_a_match_and_leaves_no_files)
{
    static const char ending[] = "\nverdict: match\n";
    ck_assert_int_eq(mkdir(scratch_path("tmp"), 0700), 0);
    program *demo = program_exited(program_run("TMPDIR=tmp demo --seconds 2"), 0);
    ck_assert_uint_gt(strlen(demo->out), strlen(ending));
    ck_assert_str_eq(demo->out + strlen(demo->out) - strlen(ending), ending);
    ck_assert_msg(!strchr(demo->out, '\033'), "escape codes went to a file");
    ck_assert_int_eq(rmdir(scratch_path("tmp")), 0);
}

TEST(an_interrupted_demo_still_verifies_and_keeps_its_fight)
{
    program *demo = program_start("demo --seconds 1000 --db demo.db --json");
    program_await(demo, " hp");
    json_t *verdict = only_like(program_json(program_end(demo, SIGINT)), "{'verdict':'match'}");
    json_t *events = program_json(
        program_run("replay events %s --db demo.db --json", object_text(verdict, "id")));
    ck_assert_uint_gt(count_like(events, "{'type':'hit'}"), 0);
}

static program *start_demo(const char *flags)
{
    static const char host[] = " on 127.0.0.1:";
    program *demo = program_start("demo --seconds 1000 %s", flags);
    program_await(demo, host);
    demo->port = (int)strtol(strstr(demo->err, host) + strlen(host), NULL, 10);
    return demo;
}

TEST(the_demo_gives_the_address_of_its_page_or_says_how_to_get_one)
{
    size_t file_count;
    char url[64];
    fs_page_files(&file_count);
    program *demo = start_demo("--port 0");
    snprintf(url, sizeof url, "http://127.0.0.1:%d/?room=demo-1\n", demo->port);
    program_await(demo, file_count > 0 ? url : "-DFORMSHIFT_PAGE=ON");
    program_exited(program_end(demo, SIGINT), 0);
}

TEST(a_busy_port_is_an_error_only_if_it_was_asked_for)
{
    program *first = start_demo("");
    program *second = start_demo("");
    ck_assert_int_ne(first->port, second->port);
    assert_refused(program_run("demo --port %d", second->port), "in use");
    program_exited(program_end(first, SIGINT), 0);
    program_exited(program_end(second, SIGINT), 0);
}

TEST(a_bad_setting_or_database_is_one_line)
{
    assert_refused(program_run("demo --db demo.db --set player.hp=0"), "player.hp");
    assert_refused(program_run("demo --db missing/demo.db"), "missing/demo.db");
    assert_refused(program_run("TMPDIR=missing demo"), "pass --db");
}
