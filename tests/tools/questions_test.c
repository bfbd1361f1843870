/* `replay state`, `events` and `diff`. */
#include "disk/file.h"
#include "support/arena_match.h"
#include "support/program.h"

/* Ann strikes at 16 for 18, which interrupts the switch that cost Bob 20 energy. */
#define DUEL                                                                                       \
    "0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n0 cat spawn x=9000 z=0\n"               \
    "10 ann attack\n12 bob switch form=wolf\n"

static void record(const char *name, const char *scenario, const char *flags)
{
    scratch_write("scenario", scenario);
    program_exited(program_run("run scenario --record %s %s", name, flags), 0);
}

static void record_cut(void)
{
    fs_buffer file = {0};
    fs_error error;
    record("whole.fsr", DUEL, "--ticks 100");
    ck_assert(fs_file_read(scratch_path("whole.fsr"), &file, &error));
    scratch_write_bytes("cut.fsr", file.data, file.size - 5);
    fs_buffer_free(&file);
}

static json_t *only_line(program *self, int status)
{
    return only_like(objects_of_lines(program_exited(self, status)->out), "{}");
}

static json_t *state_list(const char *words, const char *list)
{
    return json_object_get(only_line(program_run("replay state %s --json", words), 0), list);
}

TEST(an_entity_may_be_given_as_a_transcript_prints_it)
{
    record("m.fsr", "0 ann spawn\n0 bob spawn name=bob@9\n0 cat spawn\n", "--ticks 1");
    const json_t *found = state_list("m.fsr --tick 0 --entity cat@3,bob@9", "entities");
    ck_assert_str_eq(objects_column(found, "id"), "2 3");
    assert_refused(program_run("replay events m.fsr --entity cat@4"), "name or id \"cat@4\"");
}

TEST(the_state_is_that_at_the_end_of_the_tick_with_its_private_fields)
{
    record("m.fsr", DUEL, "--ticks 100");
    only_like(state_list("m.fsr --tick 15", "entities"),
              "{'name':'bob','hp':100,'phase':'windup','target_form':'wolf','energy':80}");
    only_like(state_list("m.fsr --tick 16", "entities"), "{'name':'bob','hp':82,'phase':'idle'}");
    only_like(state_list("m.fsr --tick 15 --entity ann", "attacks"), "{'strike_tick':16}");
    ck_assert_uint_eq(json_array_size(state_list("m.fsr --tick 15 --entity bob", "attacks")), 0);
    ck_assert_str_eq(objects_column(state_list("m.fsr --tick 0 --entity cat,@1", "entities"), "id"),
                     "1 3");
}

TEST(f10_the_generators_state_keeps_every_bit)
{
    record("m.fsr", DUEL, "--ticks 20 --seed 18446744073709551615");
    only_like(program_json(program_run("replay state m.fsr --tick 19 --json")),
              "{'tick':19,'random':'ffffffffffffffff'}");
}

/* At 10 Hz there is a snapshot of the end of ticks 299 and 599. */
static const int ticks_near_snapshots[] = {298, 299, 300, 599, 649};

TEST_EACH(a_seek_gives_the_state_that_the_rules_do, i, FS_COUNT(ticks_near_snapshots))
{
    int tick = ticks_near_snapshots[i];
    record("m.fsr", "0 ann spawn x=0 z=0\n0 ann move dir=0 speed_percent=1\n",
           "--tick-hz 10 --ticks 650 --set forms.human.speed_mm_per_s=1000");
    char words[64];
    snprintf(words, sizeof words, "m.fsr --tick %d", tick);
    only_like(state_list(words, "entities"), "{'z':%d}", tick + 1); /* 10 mm a second. */
}

TEST(a_wrong_question_is_refused_with_what_would_be_right)
{
    record("m.fsr", DUEL, "--ticks 100");
    assert_refused(program_run("replay state m.fsr --tick 100"), "ticks 0 to 99");
    assert_refused(program_run("replay state m.fsr"), "--tick");
    assert_refused(program_run("replay state m.fsr --tick 5 --entity dan"), "\"dan\" at tick 5");
    assert_refused(program_run("replay events m.fsr --from 100"), "ticks 0 to 99");
    assert_refused(program_run("replay events m.fsr --from 9 --to 8"), "--to is before --from");
    assert_refused(program_run("replay events m.fsr --entity 4"), "no entity has the id");
    assert_refused(program_run("replay events m.fsr --type hit,dide"), "did you mean \"died\"");
    assert_refused(program_run("replay events m.fsr --type zzz"), "hit, missed, died");
    assert_refused(program_run("replay diff m.fsr missing.fsr"), "missing.fsr");
}

TEST(f23_a_cut_file_answers_what_it_can_and_gives_its_verdict)
{
    record_cut();
    program *state = program_exited(program_run("replay state cut.fsr --tick 16"), 1);
    assert_contains(state->out, "hp=82");
    assert_contains(state->err, "incomplete");
    assert_contains(program_exited(program_run("replay state cut.fsr --tick 100"), 1)->err,
                    "ticks 0 to 99");
    program_exited(program_run("replay events cut.fsr --to 16"), 1);
    assert_contains(program_exited(program_run("replay diff whole.fsr cut.fsr"), 1)->out,
                    "b is incomplete");
}

TEST(a_file_that_is_no_match_is_corrupt_to_every_question)
{
    static const char *const questions[] = {"state junk --tick 0", "events junk --from 3",
                                            "diff junk junk", "whatif junk --pack arena"};
    scratch_write("junk", DUEL);
    for (size_t i = 0; i < FS_COUNT(questions); i++)
        assert_contains(program_exited(program_run("replay %s", questions[i]), 1)->err, "corrupt");
}

static const char *types_of(const char *flags)
{
    return objects_column(program_json(program_run("replay events m.fsr --json %s", flags)),
                          "type");
}

TEST(events_are_picked_by_tick_type_and_either_party)
{
    record("m.fsr", DUEL, "--ticks 100");
    ck_assert_str_eq(types_of("--from 16 --to 16 --entity bob --type phase,hit --type "
                              "switch_interrupted"),
                     "hit switch_interrupted phase");
    ck_assert_str_eq(types_of("--to 15 --type hit,phase"), "phase");
    ck_assert_str_eq(types_of("--entity ann --type hit,phase"), "hit");
    ck_assert_str_eq(types_of("--entity 3 --entity ann --type spawned"), "spawned spawned");
    ck_assert_str_eq(types_of("--from 50 --entity cat"), "");
}

TEST(names_are_right_after_a_seek)
{
    record("m.fsr", DUEL "400 ann attack\n410 bob despawn\n", "--tick-hz 10");
    const char *out =
        program_exited(program_run("replay events m.fsr --from 350 --entity bob"), 0)->out;
    assert_contains(out, "401  bob      hit                by=ann");
    assert_contains(out, "410  bob      despawned");
}

static json_t *diff_of_a_and_b(int status)
{
    return only_line(program_run("replay diff a.fsr b.fsr --json"), status);
}

TEST(two_runs_of_one_scenario_are_the_same_unless_one_ends_sooner)
{
    record("a.fsr", DUEL, "--ticks 100");
    record("b.fsr", DUEL, "--ticks 100");
    ck_assert(json_is_true(json_object_get(diff_of_a_and_b(0), "same")));
    record("b.fsr", DUEL, "--ticks 90");
    ck_assert(json_is_null(json_object_get(diff_of_a_and_b(1), "tick")));
    assert_contains(program_run("replay diff a.fsr b.fsr")->out, "b ends sooner");
}

TEST(a_diff_gives_the_tick_with_its_commands_and_fields)
{
    record("a.fsr", DUEL "40 ann face facing=100\n", "--ticks 100");
    record("b.fsr", DUEL "40 cat damage amount=7\n40 ann face facing=100\n", "--ticks 100");
    json_t *diff = diff_of_a_and_b(1);
    ck_assert_int_eq(object_int(diff, "tick"), 40);
    ck_assert(
        json_equal(json_object_get(diff, "commands"),
                   object_parse("{'a':[],'b':[{'command':'damage','entity':3,'amount':7}]}")));
    only_like(json_object_get(diff, "differences"), "{'entity':3,'field':'hp','a':100,'b':93}");
}

TEST(commands_differ_even_if_the_states_do_not)
{
    record("a.fsr", DUEL "40 ann cancel\n40 bob cancel\n", "--ticks 100");
    record("b.fsr", DUEL "40 bob cancel\n40 ann cancel\n", "--ticks 100");
    json_t *diff = diff_of_a_and_b(1);
    ck_assert_int_eq(object_int(diff, "tick"), 40);
    ck_assert_int_eq(object_int(diff, "difference_count"), 0);
    only_like(json_object_get(json_object_get(diff, "commands"), "b"), "{'entity':2}");
}

TEST(another_seed_differs_at_once_and_the_diff_goes_on_to_what_players_see)
{
    record("a.fsr", DUEL, "--ticks 100");
    record("b.fsr", DUEL, "--ticks 100 --seed 2 --set forms.human.attack.damage=20");
    json_t *diff = diff_of_a_and_b(1);
    ck_assert_int_eq(object_int(diff, "tick"), 0);
    ck_assert_str_eq(objects_column(json_object_get(diff, "differences"), "field"), "random");
    only_like(json_object_get(diff, "setup"), "{'field':'seed','a':'1','b':'2'}");
    only_like(json_object_get(diff, "rules"), "{'from':18,'to':20}");
    json_t *visible = json_object_get(diff, "visible");
    ck_assert_int_eq(object_int(visible, "tick"), 16);
    ck_assert_str_eq(objects_column(json_object_get(visible, "differences"), "field"), "hp");

    record("b.fsr", DUEL, "--ticks 100 --map lair --tick-hz 30");
    ck_assert_str_eq(objects_column(json_object_get(diff_of_a_and_b(1), "setup"), "field"),
                     "map tick_hz");
}

/* As a faulty server would: in tick 5 its one entity gets this hp, with no command. */
static void record_with_hp(const char *name, int32_t hp)
{
    fs_buffer file = {0};
    fs_match *match = arena_match_begin(&file);
    const fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, 1);
    fs_match_queue(match, &spawn);
    for (int tick = 0; tick < 10; tick++) {
        if (tick == 5)
            ((fs_entity *)fs_world_entity(fs_match_world(match), 1))->hp = hp;
        fs_match_step(match);
    }
    fs_match_finish(match);
    scratch_write_bytes(name, file.data, file.size);
    fs_buffer_free(&file);
}

TEST(a_diverged_match_is_compared_as_far_as_it_goes_and_then_with_its_own_snapshot)
{
    record_with_hp("a.fsr", 100);
    record_with_hp("b.fsr", 60);
    json_t *b = json_object_get(diff_of_a_and_b(1), "b");
    ck_assert_str_eq(object_text(b, "verdict"), "diverged");
    only_like(json_object_get(b, "differences"), "{'field':'hp','stored':60,'replayed':100}");
    assert_contains(program_run("replay diff a.fsr b.fsr")->out, "Ticks 0 to 4 are the same");
    ck_assert_str_eq(program_exited(program_run("replay state b.fsr --tick 5"), 1)->out, "");
}
