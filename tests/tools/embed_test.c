/* <formshift/sim.h>, as a program that embeds the simulation uses it. */
#include <formshift/sim.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "record/payloads.h"
#include "support/program.h"

#define ARGUMENTS(...) ((const fs_sim_argument[]){__VA_ARGS__, {0}})

enum { ROOM, ANN, BO, TICKS = 200, MID_FIGHT = 45 };

static const struct {
    int32_t tick;
    int32_t entity;
    const char *command;
    fs_sim_argument arguments[4];
} script[] = {
    {0, ANN, "spawn", {{"name", .text = "ann"}, {"team", .number = 1}}},
    {0, BO, "spawn", {{"name", .text = "bo"}, {"team", .number = 2}}},
    {1, ANN, "teleport", {{"x", .number = 0}, {"z", .number = 0}}},
    {1, BO, "teleport", {{"x", .number = 0}, {"z", .number = 1500}}},
    {2, ANN, "attack", {{"facing", .number = 0}}},
    {2, BO, "switch", {{"form", .text = "no_such_form"}}},
    {30, ROOM, "emit", {{"name", .text = "round"}, {"text", .text = "one"}}},
    {40, ANN, "cast", {{"skill", .text = "fireball"}, {"target", .number = BO}}},
    {42, BO, "switch", {{"form", .text = "wolf"}}},
    {90, BO, "move", {{"dir", .number = 9000}}},
    {120, ANN, "stance", {{"stance", .text = "sit"}}},
    {150, ROOM, "freeze", {{"frozen", .number = 1}}},
};

static fs_sim *create(const char *pack, const char *setting, fs_sim_def def)
{
    fs_sim_error error;
    fs_sim_rules *rules = fs_sim_rules_load(pack, (const char *[]){setting, NULL}, &error);
    ck_assert_msg(rules, "%s", error.message);
    def.rules = rules;
    fs_sim *sim = fs_sim_create(&def, &error);
    ck_assert_msg(sim, "%s", error.message);
    fs_sim_rules_destroy(rules);
    return sim;
}

static fs_sim *create_arena(void)
{
    return create("arena", NULL, fs_sim_def_default());
}

#define SCRIPT_FLAGS "--pack wuxia --set player.hp=777 --map lair --seed 9 --tick-hz 30"

static fs_sim *create_for_script(void)
{
    fs_sim_def def = fs_sim_def_default();
    def.map = "lair";
    def.seed = 9;
    def.tick_hz = 30;
    return create("wuxia", "player.hp=777", def);
}

static void step_script(fs_sim *sim)
{
    for (size_t i = 0; i < FS_COUNT(script); i++) {
        if (script[i].tick != fs_sim_ticks(sim))
            continue;
        if (strcmp(script[i].command, "spawn") == 0)
            ck_assert_int_eq(fs_sim_spawn(sim, script[i].arguments, NULL), script[i].entity);
        else
            ck_assert(
                fs_sim_queue(sim, script[i].command, script[i].entity, script[i].arguments, NULL));
    }
    ck_assert(fs_sim_step(sim));
}

static const char *write_script(void)
{
    static const char *const labels[] = {"-", "ann", "bo"};
    fs_buffer text = {0};
    for (size_t i = 0; i < FS_COUNT(script); i++) {
        fs_buffer_print(&text, "\n%d %s %s", script[i].tick, labels[script[i].entity],
                        script[i].command);
        for (const fs_sim_argument *next = script[i].arguments; next->name; next++) {
            const char *word = strcmp(next->name, "target") ? next->text : labels[next->number];
            if (word)
                fs_buffer_print(&text, " %s=%s", next->name, word);
            else
                fs_buffer_print(&text, " %s=%" PRId64, next->name, next->number);
        }
    }
    const char *path = scratch_write("script.scenario", (const char *)text.data);
    fs_buffer_free(&text);
    return path;
}

static void assert_event_is(const fs_sim_event *event, json_t *printed)
{
    ck_assert_str_eq(fs_sim_event_type(event), object_text(printed, "type"));
    ck_assert_int_eq(fs_sim_event_tick(event), object_int(printed, "tick"));
    ck_assert_int_eq(fs_sim_event_entity(event), object_int(printed, "entity"));
    const char *key;
    json_t *value;
    json_object_foreach (printed, key, value) {
        if (strcmp(key, "type") == 0 || strcmp(key, "tick") == 0 || strcmp(key, "entity") == 0)
            continue;
        ck_assert_str_eq(fs_sim_event_text(event, key),
                         json_is_string(value) ? json_string_value(value) : "");
        ck_assert_int_eq(fs_sim_event_number(event, key),
                         json_is_true(value) ? 1 : json_integer_value(value));
    }
}

TEST(it_gives_the_events_and_checksum_that_run_does)
{
    program *run = program_run("run %s --json --ticks %d " SCRIPT_FLAGS, write_script(), TICKS);
    json_t *printed = program_json(run);
    ck_assert_uint_gt(count_like(printed, "{'type':'hit','by':%d}", ANN), 1);

    fs_sim *sim = create_for_script();
    size_t count = 0;
    while (fs_sim_ticks(sim) < TICKS) {
        step_script(sim);
        for (size_t i = 0; fs_sim_event_at(sim, i); i++)
            assert_event_is(fs_sim_event_at(sim, i), json_array_get(printed, count++));
    }
    ck_assert_uint_eq(count, json_array_size(printed));
    assert_contains(run->err, fs_checksum_text_of(fs_sim_checksum(sim)).text);
    fs_sim_destroy(sim);
}

TEST(its_defaults_are_those_of_run)
{
    program *run = program_run("run %s --ticks 9", scratch_write("a.scenario", "0 ann spawn"));
    fs_sim *sim = create_arena();
    fs_sim_spawn(sim, ARGUMENTS({"name", .text = "ann"}), NULL);
    while (fs_sim_ticks(sim) < 9)
        fs_sim_step(sim);
    assert_contains(run->out, fs_checksum_text_of(fs_sim_checksum(sim)).text);
    fs_sim_destroy(sim);
}

TEST(entities_are_read_by_field_name)
{
    const char *pack = scratch_write("tough.yaml", "{extends: arena, player: {hp: 321}}");
    fs_sim *sim = create(pack, NULL, fs_sim_def_default());
    char name[] = "ann";
    fs_sim_spawn(sim, NULL, NULL);
    int32_t ann = fs_sim_spawn(sim, ARGUMENTS({"name", .text = name}, {"x", .number = -7}), NULL);
    name[0] = 'X';
    fs_sim_step(sim);
    fs_sim_queue(sim, "despawn", 1, NULL, NULL);
    fs_sim_step(sim);

    ck_assert_int_eq(fs_sim_entity_at(sim, 0), ann);
    ck_assert_int_eq(fs_sim_entity_at(sim, 1), 0);
    ck_assert_int_eq(fs_sim_entity_number(sim, ann, "hp"), 321);
    ck_assert_int_eq(fs_sim_entity_number(sim, ann, "x"), -7);
    ck_assert_str_eq(fs_sim_entity_text(sim, ann, "name"), "ann");
    ck_assert_str_eq(fs_sim_entity_text(sim, ann, "form"), "human");
    ck_assert_str_eq(fs_sim_entity_text(sim, ann, "phase"), "idle");

    static const char *const no_text[] = {"hp", "skill", "no_such_field", NULL};
    for (size_t i = 0; i < FS_COUNT(no_text); i++)
        ck_assert_str_eq(fs_sim_entity_text(sim, ann, no_text[i]), "");
    ck_assert_int_eq(fs_sim_entity_number(sim, ann, "form"), 0);
    static const int32_t nobody[] = {INT32_MIN, 0, 1, INT32_MAX};
    for (size_t i = 0; i < FS_COUNT(nobody); i++) {
        ck_assert_int_eq(fs_sim_entity_number(sim, nobody[i], "hp"), 0);
        ck_assert_str_eq(fs_sim_entity_text(sim, nobody[i], "form"), "");
    }
    fs_sim_destroy(sim);
}

static const char *const bad_rules[][3] = {
    {NULL, NULL, "pack: expected a built-in name"},
    {"no_such_pack", NULL, "no_such_pack"},
    {"arena", "player.hp=-1", "player.hp"},
    {"arena", "player.hp", "player.hp"},
    {"wuxia", "skills.blood_blot.damage=3", "did you mean \"blood_bolt\"?"},
};

TEST_EACH(bad_rules_are_refused, i, FS_COUNT(bad_rules))
{
    fs_sim_error error;
    const char *settings[] = {bad_rules[i][1], NULL};
    ck_assert_ptr_null(fs_sim_rules_load(bad_rules[i][0], settings, NULL));
    ck_assert_ptr_null(fs_sim_rules_load(bad_rules[i][0], settings, &error));
    assert_contains(error.message, bad_rules[i][2]);
}

static void assert_def_refused(const fs_sim_def *def, const char *part_of_message)
{
    fs_sim_error error;
    ck_assert_ptr_null(fs_sim_create(def, &error));
    assert_contains(error.message, part_of_message);
}

TEST(a_bad_def_is_refused)
{
    fs_sim_rules *rules = fs_sim_rules_load("arena", NULL, NULL);
    const size_t size = sizeof(fs_sim_def);
    assert_def_refused(NULL, "fs_sim_def_default");
    assert_def_refused(&(fs_sim_def){0, rules, .tick_hz = 60}, "fs_sim_def_default");
    assert_def_refused(&(fs_sim_def){size + 8, rules, .tick_hz = 60}, "fs_sim_def_default");
    assert_def_refused(&(fs_sim_def){size, NULL, .tick_hz = 60}, "rules: ");
    assert_def_refused(&(fs_sim_def){size, rules, .tick_hz = 0}, "tick_hz: ");
    assert_def_refused(&(fs_sim_def){size, rules, .tick_hz = 1001}, "from 1 to 1000, got 1001");
    assert_def_refused(&(fs_sim_def){size, rules, "moon", .tick_hz = 60}, "lair");
    assert_def_refused(&(fs_sim_def){size, rules, .tick_hz = 60, .rules_version = -1}, "got -1");
    assert_def_refused(
        &(fs_sim_def){size, rules, .tick_hz = 60, .rules_version = FS_RULES_VERSION + 1},
        "rules_version: ");
    fs_sim_rules_destroy(rules);
}

static const struct {
    const char *command;
    int32_t entity;
    fs_sim_argument arguments[3];
    const char *message;
} bad_commands[] = {
    {NULL, ANN, {{0}}, "unknown command \"\""},
    {"fly", ANN, {{0}}, "unknown command \"fly\"; expected one of spawn"},
    {"spawn", ANN, {{0}}, "fs_sim_spawn"},
    {"reload", ROOM, {{"revision", .text = "wuxia"}}, "keeps the rules"},
    {"attack", ROOM, {{0}}, "attack: expected an entity from 1"},
    {"freeze", -1, {{0}}, "freeze: expected an entity from 0"},
    {"attack", INT32_MAX, {{0}}, "got 2147483647"},
    {"switch", ANN, {{0}}, "switch: form: expected text"},
    {"switch", ANN, {{"form", .number = 1}}, "switch: form: expected text"},
    {"switch", ANN, {{"form", .text = "\xff"}}, "UTF-8"},
    {"switch", ANN, {{"from", .text = "wolf"}}, "unknown argument \"from\"; it takes form"},
    {"face", ANN, {{"facing", .number = 36000}}, "from 0 to 35999, got 36000"},
    {"face", ANN, {{"facing", .number = INT64_MIN}}, "from 0 to 35999"},
    {"face", ANN, {{"facing", .number = 1}, {"facing", .number = 2}}, "facing: given twice"},
    {"stance", ANN, {{"stance", .text = "lounge"}}, "expected one of"},
    {"cast", ANN, {{"skill", .text = "palm"}, {"x", .number = 1}}, "both x and z"},
};

TEST_EACH(a_bad_command_is_refused_and_not_queued, i, FS_COUNT(bad_commands))
{
    fs_sim_error error;
    fs_sim *sim = create_arena();
    ck_assert(!fs_sim_queue(sim, bad_commands[i].command, bad_commands[i].entity,
                            bad_commands[i].arguments, &error));
    assert_contains(error.message, bad_commands[i].message);
    fs_sim_step(sim);
    ck_assert_ptr_null(fs_sim_event_at(sim, 0));
    fs_sim_destroy(sim);
}

TEST(a_bad_spawn_takes_no_id)
{
    fs_sim_error error;
    fs_sim *sim = create_arena();
    ck_assert_int_eq(fs_sim_spawn(sim, ARGUMENTS({"hp", .number = 0}), &error), 0);
    assert_contains(error.message, "spawn: hp: ");
    ck_assert_int_eq(fs_sim_spawn(sim, NULL, NULL), 1);
    fs_sim_destroy(sim);
}

TEST(the_queue_has_a_limit)
{
    fs_sim_error error;
    fs_sim *sim = create_arena();
    int count = 0;
    while (count <= FS_TICK_ITEMS_MAX && fs_sim_queue(sim, "cancel", ANN, NULL, &error))
        count++;
    ck_assert_int_eq(count, FS_TICK_ITEMS_MAX);
    assert_contains(error.message, "at most 262144 commands");
    fs_sim_destroy(sim);
}

TEST(nothing_runs_after_the_end_of_the_match)
{
    fs_sim_error error;
    fs_sim *sim = create_arena();
    ck_assert(fs_sim_queue(sim, "end_match", ROOM, NULL, NULL));
    ck_assert(fs_sim_step(sim));
    ck_assert_ptr_nonnull(fs_sim_event_at(sim, 0));
    ck_assert(!fs_sim_step(sim));
    ck_assert_ptr_null(fs_sim_event_at(sim, 0));
    ck_assert_int_eq(fs_sim_ticks(sim), 1);
    ck_assert_int_eq(fs_sim_spawn(sim, NULL, &error), 0);
    assert_contains(error.message, "the match has ended");
    fs_sim_destroy(sim);
}

static fs_buffer save(const fs_sim *sim)
{
    fs_buffer saved = {0};
    saved.data = fs_sim_save(sim, &saved.size, NULL);
    saved.capacity = saved.size;
    ck_assert_ptr_nonnull(saved.data);
    return saved;
}

TEST(a_restored_world_goes_on_as_the_saved_one_does)
{
    fs_sim *sim = create_for_script();
    while (fs_sim_ticks(sim) < MID_FIGHT)
        step_script(sim);
    fs_buffer saved = save(sim);
    fs_sim *twin = fs_sim_restore(saved.data, saved.size, NULL);
    fs_buffer_free(&saved);
    ck_assert_ptr_nonnull(twin);
    ck_assert_int_eq(fs_sim_spawn(twin, NULL, NULL), fs_sim_spawn(sim, NULL, NULL));
    while (fs_sim_ticks(sim) < TICKS) {
        step_script(sim);
        step_script(twin);
    }
    ck_assert_uint_eq(fs_sim_checksum(twin), fs_sim_checksum(sim));
    fs_sim_destroy(sim);
    fs_sim_destroy(twin);
}

TEST(a_damaged_save_is_refused)
{
    fs_sim_error error;
    fs_sim *sim = create_arena();
    fs_sim_spawn(sim, NULL, NULL);
    fs_sim_step(sim);
    fs_buffer saved = save(sim);
    fs_sim_destroy(sim);
    for (size_t at = 0; at < saved.size; at += 7) {
        ck_assert_ptr_null(fs_sim_restore(saved.data, at, &error));
        assert_contains(error.message, "the saved world: it is cut short");
        saved.data[at] ^= 1;
        ck_assert_ptr_null(fs_sim_restore(saved.data, saved.size, NULL));
        saved.data[at] ^= 1;
    }
    fs_buffer_append(&saved, "", 1);
    ck_assert_ptr_null(fs_sim_restore(saved.data, saved.size, &error));
    assert_contains(error.message, "past its end");
    ck_assert_ptr_null(fs_sim_restore(NULL, saved.size, NULL));
    fs_buffer_free(&saved);
}
