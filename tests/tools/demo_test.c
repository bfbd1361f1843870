/* `formshift demo` */
#include <sys/stat.h>
#include <unistd.h>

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

TEST(a_bad_setting_or_database_is_one_line)
{
    assert_refused(program_run("demo --db demo.db --set player.hp=0"), "player.hp");
    assert_refused(program_run("demo --db missing/demo.db"), "missing/demo.db");
    assert_refused(program_run("TMPDIR=missing demo"), "pass --db");
}
