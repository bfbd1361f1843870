/* `formshift run` */
#include "support/program.h"

static void write_duel(void)
{
    scratch_write("duel", "0 ann spawn x=0 z=0\n"
                          "0 bob spawn x=0 z=2000\n"
                          "10 ann attack facing=0\n"
                          "20 bob switch form=wolf\n");
}

/* The line that starts so, once runs of spaces are taken as one. */
static void assert_has_line(char *out, const char *start)
{
    char *end = out;
    for (const char *c = out; *c; c++)
        if (*c != ' ' || (end > out && end[-1] != ' ' && end[-1] != '\n'))
            *end++ = *c;
    *end = '\0';
    assert_contains(out, start);
}

TEST(text_calls_entities_by_name_and_ends_with_the_checksum)
{
    write_duel();
    program *run = program_exited(program_run("run duel --ticks 60"), 0);
    assert_has_line(run->out, "\n16 bob hit by=ann damage=18 hp=82");
    assert_has_line(run->out, "\n50 bob form_changed from=human to=wolf\n");
    assert_has_line(run->out, "\n60 ticks, checksum ");
    ck_assert_str_eq(run->err, "");
}

TEST(every_line_of_json_is_an_event_with_names_as_strings)
{
    write_duel();
    json_t *events = program_json(program_run("run duel --json"));
    only_like(events, "{'tick':16,'type':'hit','entity':2,'by':1,'damage':18,'hp':82}");
    only_like(events, "{'tick':20,'type':'phase','entity':2,'phase':'windup'}");
    only_like(events, "{'type':'switch_result','result':'success','buffered':false}");
    for (size_t i = 0; i < json_array_size(events); i++)
        ck_assert_str_ne(object_text(json_array_get(events, i), "type"), "");
}

TEST(stdin_gives_the_same_as_a_file)
{
    write_duel();
    assert_same_objects(program_json(program_run("run - --json <duel")),
                        program_json(program_run("run duel --json")));
}

TEST(ticks_ends_the_run_before_tick_n_and_says_what_was_left)
{
    write_duel();
    program *run = program_run("run duel --json --ticks 16");
    ck_assert_uint_eq(count_like(program_json(run), "{'type':'hit'}"), 0);
    assert_contains(run->err, "last 1 of its commands");
    only_like(program_json(program_run("run duel --json --ticks 17")), "{'type':'hit'}");
}

TEST(the_pack_settings_map_and_tick_rate_apply)
{
    scratch_write("pit.yaml", "extends: arena\nplayer: {hp: 7}\nmaps:\n"
                              "  pit: {bounds: {min_x: 0, min_z: 0, max_x: 4000, max_z: 8000}}\n");
    scratch_write("one", "0 ann spawn\n0 ann switch form=wolf\n");
    json_t *events = program_json(program_run(
        "run one --json --pack pit.yaml --map pit --set switch.windup_ms=750 --tick-hz 20"));
    only_like(events, "{'type':'spawned','hp':7,'x':2000,'z':4000}");
    only_like(events, "{'type':'phase','phase':'switching','tick':15}");
}

TEST(the_seed_alone_decides_what_is_random)
{
    scratch_write("crowd", "0 a spawn\n0 b spawn\n0 c spawn\n0 d spawn\n0 e spawn\n0 f spawn\n");
    const char *first =
        program_exited(program_run("run crowd --seed 18446744073709551615"), 0)->out;
    ck_assert_str_eq(first, program_run("run crowd --seed 18446744073709551615")->out);
    ck_assert_str_ne(first, program_run("run crowd --seed 18446744073709551614")->out);
}

TEST(a_recording_verifies_with_the_same_checksum_and_events)
{
    write_duel();
    program *run = program_run("run duel --json --ticks 90 --record duel.fsr --set player.hp=55");
    json_t *verdict = only_like(program_json(program_run("replay verify duel.fsr --json")),
                                "{'verdict':'match','ticks':90}");
    assert_contains(run->err, object_text(verdict, "checksum"));
    assert_same_objects(program_json(program_run("replay events duel.fsr --json")),
                        program_json(run));
}

TEST(a_recording_replaces_an_older_match_and_nothing_else)
{
    write_duel();
    assert_refused(program_run("run duel --record duel"), "will not be replaced");
    program_exited(program_run("run duel --record duel.fsr"), 0);
    program_exited(program_run("run duel --record duel.fsr --ticks 30"), 0);
    only_like(program_json(program_run("replay verify duel.fsr --json")), "{'ticks':30}");
}

TEST(output_that_cannot_be_written_is_exit_2)
{
    write_duel();
    assert_refused(program_run("run duel >/dev/full"), "No space left");
    assert_contains(program_exited(program_run("run duel --record /dev/full"), 2)->err,
                    "No space left");
}

TEST(a_file_saved_on_windows_reads_the_same)
{
    static const char utf16[] = "\xff\xfe\x30\0 \0\xe9\0 \0s\0p\0a\0w\0n\0\r\0\n\0";
    scratch_write_bytes("utf16", utf16, sizeof utf16 - 1);
    scratch_write("marked", "\xef\xbb\xbf\x30 é spawn\r\n");
    only_like(program_json(program_run("run utf16 --json")), "{'type':'spawned','name':'é'}");
    only_like(program_json(program_run("run marked --json")), "{'type':'spawned','name':'é'}");
}

TEST(unusable_input_is_one_line_and_nothing_runs)
{
    write_duel();
    scratch_write("bad", "0 ann spawn\n5 ann dance\n");
    assert_refused(program_run("run bad"), "bad:2: unknown command");
    assert_refused(program_run("run - <bad"), "stdin:2: unknown command");
    assert_refused(program_run("run missing"), "missing: No such file");
    assert_refused(program_run("run ."), "directory");
    assert_refused(program_run("run duel --pack chess"), "chess");
    assert_refused(program_run("run duel --map moon"), "moon");
    assert_refused(program_run("run duel --set hp"), "expected KEY=VALUE");
    assert_refused(program_run("run duel --record missing/duel.fsr"), "missing/duel.fsr");
}

TEST(an_interrupted_run_leaves_a_whole_recording)
{
    /* It prints for long enough to be seen running, and then would tick for minutes. */
    scratch_write("long.scenario", "0 ann spawn hp=1\n");
    program *run = program_start("run long.scenario --map lair --set npcs.swarm.sight_mm=30000 "
                                 "--ticks 2000000000 --record long.fsr");
    program_await(run, "spawned");
    program_exited(program_end(run, SIGINT), 128 + SIGINT);
    only_like(program_json(program_run("replay verify long.fsr --json")), "{'verdict':'match'}");
}

TEST(a_database_given_as_a_file_is_not_called_corrupt)
{
    program_exited(program_end(program_serve(""), SIGINT), 0);
    assert_refused(program_run("replay verify test.db"), "put --db before it");
}
