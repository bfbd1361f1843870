/* The files that `bots --workload` reads. */
#include "bots/workload.h"

#include "support/scratch.h"
#include "support/test.h"

static fs_workload load(const char *source)
{
    fs_workload workload;
    fs_error error;
    ck_assert_msg(fs_workload_load(source, &workload, &error), "%s", error.message);
    return workload;
}

static void assert_is_arena_mix(fs_command_mix mix)
{
    double sum = mix.move + mix.attack + mix.switch_form + mix.face;
    ck_assert_double_gt(sum, 0);
    ck_assert_double_eq(mix.move * 100, sum * 80);
    ck_assert_double_eq(mix.attack * 100, sum * 15);
    ck_assert_double_eq(mix.switch_form * 100, sum * 5);
}

TEST(the_arena_is_rooms_of_16_and_10_commands_a_second)
{
    fs_workload arena = load("arena");
    ck_assert_int_eq(arena.room_size, 16);
    ck_assert_double_eq(arena.commands_per_s, 10);
    assert_is_arena_mix(arena.mix);
}

TEST(what_a_file_leaves_out_is_as_in_the_arena)
{
    fs_workload workload = load(scratch_write("w.yaml", "room_size: 4\n"));
    ck_assert_int_eq(workload.room_size, 4);
    ck_assert_double_eq(workload.commands_per_s, 10);
    assert_is_arena_mix(workload.mix);
}

TEST(a_mix_replaces_the_arenas_whole)
{
    fs_command_mix mix = load(scratch_write("w.yaml", "mix: {switch: 2, face: 3}\n")).mix;
    ck_assert_double_eq(mix.move + mix.attack, 0);
    ck_assert_double_eq(mix.switch_form, 2);
    ck_assert_double_eq(mix.face, 3);
}

static const char *const mistakes[][2] = {
    {"room_size: 0", "w.yaml:1: room_size: expected a whole number from 1 to"},
    {"\ncommands_per_s: 1,5", "w.yaml:2: commands_per_s: expected 0 or a number"},
    {"commands_per_s: nan", "w.yaml:1: commands_per_s: expected 0 or a number"},
    {"rate: 5", "w.yaml:1: rate: unknown field; expected one of room_size"},
    {"mix: {dance: 1}", "w.yaml:1: mix.dance: unknown field; expected one of move"},
    {"mix: {move: -1}", "w.yaml:1: mix.move: expected 0 or a number from"},
    {"mix: {move: 0}", "w.yaml:1: mix: expected a weight above 0"},
    {"visit_s: soon", "w.yaml:1: visit_s: expected 0 or a number"},
    {"endings: {leave: 1}", "w.yaml:1: endings: expected a `visit_s` above 0"},
    {"visit_s: 1\nendings: {leave: 0}", "w.yaml:2: endings: expected a weight above 0"},
    {"endings: {sulk: 1}", "w.yaml:1: endings.sulk: unknown field; expected one of leave"},
    {"- move", "w.yaml:1: expected a map"},
};

TEST_EACH(a_mistake_is_named_with_what_was_expected, i, FS_COUNT(mistakes))
{
    fs_workload workload;
    fs_error error;
    ck_assert(!fs_workload_load(scratch_write("w.yaml", mistakes[i][0]), &workload, &error));
    assert_contains(error.message, mistakes[i][1]);
}

TEST(rates_and_weights_may_have_fractions)
{
    fs_workload workload = load(
        scratch_write("w.yaml", "commands_per_s: 0.5\nmix: {move: 8, attack: 1.5, switch: 0.5}\n"));
    ck_assert_double_eq(workload.commands_per_s, 0.5);
    assert_is_arena_mix(workload.mix);
}
