/* How the lines of a scenario are read. */
#include "scenario/scenario.h"

#include "support/story.h"

TEST(lines_run_by_tick_and_then_as_written)
{
    given("5 ann face facing=3\n2 ann face facing=1\n0 ann spawn\n2 ann face facing=2\n");
    expect("faced", "2 ann faced facing=1\n2 ann faced facing=2\n5 ann faced facing=3\n");
}

TEST(comments_blank_lines_and_any_spacing_or_line_end_are_allowed)
{
    given("# heading\r\n\r\n  0\tann  spawn facing=0 # why\r1\xc2\xa0"
          "ann face facing=+7.0\n \n2 ann face facing=8");
    expect("faced", "1 ann faced facing=7\n2 ann faced facing=8\n");
}

TEST(quotes_keep_spaces_and_hashes)
{
    given("0 ann spawn name=\"Ann #1\"\n0 \"big bob\" spawn\n1 \"big bob\" face facing=9\n");
    ck_assert_int_eq(story_entity("Ann #1")->id, 1);
    ck_assert_int_eq(story_entity("big bob")->facing, 9);
}

TEST(a_second_spawn_gives_the_label_to_the_new_entity)
{
    given("0 a spawn name=old facing=0\n1 a spawn name=new\n2 a face facing=9\n");
    expect("faced", "2 new faced facing=9\n");
}

static const char *const mistakes[][2] = {
    {"ann attack", "tick: expected a whole number from 0"},
    {"-1 ann attack", "tick: expected a whole number from 0"},
    {"1.5 ann attack", "tick: expected a whole number from 0"},
    {"99999999999999999999 ann attack", "tick: expected a whole number from 0"},
    {"1", "expected an entity and a command"},
    {"1 attack", "expected an entity and a command"},
    {"1 bob attack", "unknown entity \"bob\"; expected a spawn of it first"},
    {"1 \"\" spawn", "entity: expected text of 1 to 64 bytes"},
    {"1 b\xff spawn", "entity: expected"},
    {"1 ann dance", "unknown command \"dance\"; expected one of spawn, "},
    {"1 ann switch wolf", "switch: expected key=value, got \"wolf\""},
    {"1 ann switch to=wolf", "switch: unknown argument \"to\"; it takes form"},
    {"1 ann switch", "switch: form: expected"},
    {"1 ann switch form=", "switch: form: expected text of 1 to 64 bytes"},
    {"1 ann switch form=\"wolf", "switch: form: expected quotes only around the whole value"},
    {"1 ann face facing=1 facing=2", "face: facing: given twice"},
    {"1 ann face facing=36000", "face: facing: expected a whole number from 0 to 35999, got 36000"},
    {"1 ann face facing=north", "face: facing: expected a whole number from 0 to 35999"},
    {"1 ann face facing=9.000", "face: facing: expected a whole number"},
    {"1 ann face facing=9,000", "face: facing: expected a whole number"},
    {"1 ann move", "move: dir"},
};

TEST_EACH(a_bad_line_is_named_with_what_was_expected, i, FS_COUNT(mistakes))
{
    char text[256];
    char expected[256];
    snprintf(text, sizeof text, "0 ann spawn\r\n# a comment\n%s\n9 bob spawn\n", mistakes[i][0]);
    snprintf(expected, sizeof expected, "duel:3: %s", mistakes[i][1]);
    fs_scenario scenario;
    fs_error error;
    ck_assert(!fs_scenario_parse(fs_text_of(text), "duel", &scenario, &error));
    assert_contains(error.message, expected);
    fs_scenario_free(&scenario);
}

TEST(a_tick_has_at_most_one_reload)
{
    const char *text = "5 - reload revision=wuxia\n6 - reload revision=arena\n"
                       "6 ann spawn\n6 - reload revision=wuxia\n";
    fs_scenario scenario;
    fs_error error;
    ck_assert(!fs_scenario_parse(fs_text_of(text), "duel", &scenario, &error));
    assert_contains(error.message, "duel:4: reload: expected at most one in a tick");
    fs_scenario_free(&scenario);
}

TEST(a_tick_has_a_limit_of_commands)
{
    fs_buffer text = {0};
    for (int i = 0; i <= FS_SCENARIO_LINES_PER_TICK_MAX; i++)
        fs_buffer_print(&text, "0 a spawn\n");
    fs_scenario scenario;
    fs_error error;
    ck_assert(!fs_scenario_parse(fs_text_of((const char *)text.data), "big", &scenario, &error));
    assert_contains(error.message, "commands in one tick");
    fs_scenario_free(&scenario);
    fs_buffer_free(&text);
}
