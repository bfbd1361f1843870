/* `formshift replay`: its verdicts, exit statuses and refusals. */
#include <unistd.h>

#include "disk/file.h"
#include "support/program.h"

/* whole.fsr, and a copy that is cut short, and one with a changed byte. */
static void record_files(void)
{
    scratch_write("one", "0 ann spawn\n10 ann switch form=wolf\n");
    program_exited(program_run("run one --ticks 100 --record whole.fsr"), 0);
    fs_buffer file = {0};
    fs_error error;
    ck_assert(fs_file_read(scratch_path("whole.fsr"), &file, &error));
    scratch_write_bytes("cut.fsr", file.data, file.size - 5);
    file.data[file.size - 5] ^= 1;
    scratch_write_bytes("changed.fsr", file.data, file.size);
    fs_buffer_free(&file);
}

TEST(each_file_gets_its_verdict_and_only_all_matching_is_exit_0)
{
    record_files();
    assert_contains(program_exited(program_run("replay verify whole.fsr whole.fsr"), 0)->out,
                    "whole.fsr: match, 100 ticks");
    program *verify = program_run("replay verify cut.fsr changed.fsr one whole.fsr --json");
    json_t *verdicts = objects_of_lines(program_exited(verify, 1)->out);
    ck_assert_str_eq(objects_column(verdicts, "verdict"), "incomplete corrupt corrupt match");
    only_like(verdicts, "{'file':'cut.fsr','tick':100}");
}

TEST(a_file_that_cannot_be_read_is_exit_2_and_the_rest_are_still_judged)
{
    record_files();
    program *verify = program_exited(program_run("replay verify missing.fsr cut.fsr"), 2);
    assert_contains(verify->err, "missing.fsr");
    assert_contains(verify->out, "cut.fsr: incomplete at tick 100");
}

TEST(f23_a_cut_file_plays_to_its_last_whole_record)
{
    record_files();
    program *events = program_exited(program_run("replay events cut.fsr --json"), 1);
    only_like(objects_of_lines(events->out), "{'type':'form_changed','tick':40}");
    assert_contains(events->err, "incomplete");
}

TEST(a_missing_database_is_refused_and_not_made)
{
    assert_refused(program_run("replay list --db missing.db"), "missing.db");
    assert_refused(program_run("replay verify --db missing.db"), "missing.db");
    assert_refused(program_run("replay export a m.fsr --db missing.db"), "missing.db");
    ck_assert_int_ne(access(scratch_path("missing.db"), F_OK), 0);
    ck_assert_int_ne(access(scratch_path("m.fsr"), F_OK), 0);
}

TEST(an_id_must_name_one_match_and_an_export_never_replaces_the_database)
{
    /* With more matches than hex digits, two ids must start alike. */
    enum { MATCHES = 17 };
    program *server = program_serve("");
    program_exited(program_run("bots --connect 127.0.0.1:%d --clients %d --room-size 1 --seconds 1",
                               server->port, MATCHES),
                   0);
    program_end(server, SIGINT);
    json_t *matches = program_json(program_run("replay list --db test.db --json"));
    ck_assert_uint_eq(json_array_size(matches), MATCHES);
    bool is_taken[256] = {false};
    const char *id = object_text(json_array_get(matches, 0), "id");
    for (size_t i = 1; !is_taken[(uint8_t)id[0]]; i++) {
        is_taken[(uint8_t)id[0]] = true;
        id = object_text(json_array_get(matches, i), "id");
    }
    assert_refused(program_run("replay export %c m.fsr --db test.db", id[0]), "more than one");
    assert_refused(program_run("replay export z m.fsr --db test.db"), "no match");
    assert_refused(program_run("replay export %s test.db --db test.db", id), "not be replaced");
    only_like(program_json(program_run("replay verify %s --db test.db --json", id)), "{}");
    assert_contains(program_exited(program_run("replay list --db test.db"), 0)->out, id);
}
