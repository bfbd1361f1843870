/* The console that `run -` is at a terminal. */
#include "scenario/console.h"

#include "client/event_view.h"
#include "support/objects.h"
#include "support/story.h"

static json_t *events;
static char *talk;
static int32_t ticks_run;

static void listen_to_tick(void *context, fs_events tick)
{
    (void)context;
    for (size_t i = 0; i < tick.count; i++) {
        const fs_event *event = &tick.items[i];
        fs_client_event view;
        fs_view_fill(&view, fs_event_layout(event->type), &event->as, tick.tick, event->entity);
        json_array_append_new(events, object_of_event(&view));
    }
}

static void discard(void *context, const fs_match_record *record)
{
    (void)context;
    (void)record;
}

static void type(const char *lines)
{
    const fs_revision *revision = story_revision();
    fs_match_def def = {.world = fs_world_def_default(&revision->rules),
                        .revision = revision,
                        .room = fs_text_of("console"),
                        .pack = fs_text_of("arena"),
                        .store = discard};
    fs_runner runner = {.match = fs_match_begin(&def), .listener = listen_to_tick};
    events = object_keep(json_array());
    static size_t talk_size;
    FILE *in = fmemopen((char *)lines, strlen(lines), "r");
    FILE *out = open_memstream(&talk, &talk_size);
    ck_assert(in && out);
    fs_console_run(&runner, in, out);
    fclose(in);
    fclose(out);
    ticks_run = fs_runner_next_tick(&runner);
    fs_runner_finish(&runner);
}

static const char *ticks_of(const char *event_type)
{
    return objects_column(objects_like(events, "{'type':'%s'}", event_type), "tick");
}

TEST(a_command_runs_one_tick_and_step_or_an_empty_line_runs_more)
{
    type("ann spawn\nann face facing=1\n\nstep\nstep 10\r\n# nothing\nann face facing=2");
    ck_assert_str_eq(ticks_of("faced"), "1 14");
    ck_assert_int_eq(ticks_run, 15);
    assert_contains(talk, "14> ");
}

TEST(a_line_may_name_its_tick_and_hold_several_commands)
{
    type("20 ann spawn name=\"a; b\"; bob spawn ; bob face facing=1\n");
    ck_assert_str_eq(ticks_of("spawned"), "20 20");
    ck_assert_str_eq(ticks_of("faced"), "20");
    only_like(events, "{'type':'spawned','name':'a; b'}");
}

static const char *const two_spawns[] = {
    "ann spawn;bob spawn\n",
    "ann spawn name=ann;bob spawn\n",
    "ann spawn; bob spawn;\n",
    "ann spawn; bob spawn # and then; cat spawn\n",
};

TEST_EACH(a_semicolon_parts_commands_however_it_is_spaced, i, FS_COUNT(two_spawns))
{
    type(two_spawns[i]);
    ck_assert_str_eq(objects_column(objects_like(events, "{'type':'spawned'}"), "name"), "ann bob");
}

TEST(state_and_help_run_no_tick_and_quit_reads_no_further)
{
    type("ann spawn x=1000 z=2000 hp=40\nstate\nhelp\nquit\nstep\n");
    ck_assert_int_eq(ticks_run, 1);
    assert_contains(talk, "ann: human, idle, 40/40 hp, 100 energy, at x=1000 z=2000");
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        assert_contains(talk, fs_command_layout(kind)->name);
}

static const char *const mistakes[][2] = {
    {"ann dance", "unknown command \"dance\""},
    {"50 ann face facing=1; bob attack", "unknown entity \"bob\""},
    {"bob spawn; ann face facing=north", "facing: expected a whole number"},
    {"- reload revision=wuxia; - reload revision=arena", "at most one in a tick"},
    {"0 ann attack", "tick 0 is past"},
    {"50", "expected an entity and a command"},
    {";", "expected an entity and a command"},
    {"step 0", "step: expected a whole number from 1"},
    {"step soon", "step: expected a whole number from 1"},
    {"step 1 000", "step: expected one number"},
};

TEST_EACH(a_bad_line_is_explained_and_none_of_it_runs, i, FS_COUNT(mistakes))
{
    char lines[256];
    snprintf(lines, sizeof lines, "ann spawn\n%s\nann face facing=2\n", mistakes[i][0]);
    type(lines);
    assert_contains(talk, mistakes[i][1]);
    ck_assert_str_eq(ticks_of("spawned"), "0");
    ck_assert_str_eq(ticks_of("faced"), "1");
}
