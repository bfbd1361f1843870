/* config check, config init and config schema */
#include <sys/stat.h>
#include <unistd.h>

#include "pack/built_in.h"
#include "support/program.h"
#include "support/test.h"

TEST(the_built_in_packs_have_no_warnings)
{
    for (const fs_built_in_pack *pack = fs_built_in_packs; pack->name; pack++)
        ck_assert_str_eq(program_exited(program_run("config check %s --json", pack->name), 0)->out,
                         "");
}

TEST(errors_and_warnings_are_listed_together_by_line)
{
    scratch_write("p.yaml", "extends: arena\nswitch: {windup_ms: 400}\nplayer: {revives: 2}");
    ck_assert_str_eq(
        program_exited(program_run("config check p.yaml"), 1)->out,
        "p.yaml:2: warning: switch.windup_ms: 400 is outside the safe range, 150 to 350\n"
        "p.yaml:3: error: player.revives: expected true or false, got \"2\"\n"
        "p.yaml: 1 error, 1 warning\n");
}

TEST(warnings_alone_pass_and_follow_the_flags)
{
    const char *out =
        program_exited(
            program_run("config check arena --set player.revive_ms=125 --tick-hz 20 --json"), 0)
            ->out;
    assert_contains(out, "{\"severity\":\"warning\",\"file\":\"--set\",\"line\":0,"
                         "\"field\":\"player.revive_ms\",\"message\":\"125 ms falls between ticks "
                         "at 20 Hz, and lasts as long as 150");
}

TEST(bad_syntax_is_wrong_but_no_pack_is_bad_usage)
{
    scratch_write("p.yaml", "extends: arena\n\tplayer: 1");
    assert_contains(program_exited(program_run("config check p.yaml"), 1)->out, "p.yaml:2: error");
    assert_refused(program_run("config check nowhere"), "no pack \"nowhere\"");
    ck_assert_int_eq(mkdir(scratch_path("empty"), 0777), 0);
    assert_refused(program_run("config check empty"), "empty: expected");
}

TEST(the_starter_pack_is_clean_and_its_skills_hit)
{
    program_exited(program_run("config init"), 0);
    ck_assert_str_eq(program_exited(program_run("config check mypack --json"), 0)->out, "");
    const char *out = program_exited(program_run("run mypack/try.scenario --pack mypack"), 0)->out;
    assert_contains(out, "damage=15 hp=85");
    assert_contains(out, "damage=40 hp=45");
}

TEST(init_writes_nothing_if_one_of_its_files_exists)
{
    const char *mine = scratch_write("game/try.scenario", "mine");
    assert_refused(program_run("config init game"), "game/try.scenario: it already exists");
    ck_assert_int_ne(access(scratch_path("game/pack.yaml"), F_OK), 0);
    struct stat status;
    ck_assert_int_eq(stat(mine, &status), 0);
    ck_assert_int_eq(status.st_size, strlen("mine"));
}

TEST(the_schema_gives_ranges_defaults_and_shorthands)
{
    json_t *schema = json_array_get(program_json(program_run("config schema --json")), 0);
    int minimum = 0;
    int fallback = 0;
    const char *description = NULL;
    const char *extends = NULL;
    const char *shorthand = NULL;
    ck_assert_int_eq(json_unpack(schema, "{s{s{ss}} s{s{s{s{si si ss}}} s{s[{}{s[s]}]}}}",
                                 "properties", "extends", "type", &extends, "$defs", "switch_rules",
                                 "properties", "switching_ms", "minimum", &minimum, "default",
                                 &fallback, "description", &description, "clip", "anyOf", "type",
                                 &shorthand),
                     0);
    ck_assert_str_eq(extends, "string");
    ck_assert_int_eq(minimum, 1);
    ck_assert_int_eq(fallback, 100);
    assert_contains(description, "Safe from 50 to 150");
    ck_assert_str_eq(shorthand, "integer");
}
