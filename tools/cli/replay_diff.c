/* formshift replay diff */
#include <inttypes.h>

#include "cli/commands.h"
#include "cli/playback.h"
#include "output/differences.h"
#include "output/rules_diff.h"
#include "replay/contrast.h"
#include "replay/verify.h"

static const char *const sides[] = {"a", "b"};

typedef struct comparison {
    fs_playback matches[2];
    json_t *json; /* NULL for text, which is printed as it is found. */
    bool has_other_setup;
    bool has_parted;
    bool is_visible;
} comparison;

static json_t *setup_of(const fs_world *world)
{
    const fs_world_def *def = &world->def;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, def->seed);
    return json_pack("{s:s, s:o, s:i, s:i, s:s}", "seed", seed, "map",
                     fs_json_text(def->map->row.name), "tick_hz", def->tick_hz, "rules_version",
                     def->rules_version, "revision", fs_revision_of(def->rules)->hash);
}

static void print_setting(const char *before, const json_t *value)
{
    if (json_is_string(value))
        printf("%s%s", before, json_string_value(value));
    else
        printf("%s%" JSON_INTEGER_FORMAT, before, json_integer_value(value));
}

static void compare_setups(comparison *self, const fs_world *a, const fs_world *b)
{
    json_t *setups[] = {setup_of(a), setup_of(b)};
    self->has_other_setup = !json_equal(setups[0], setups[1]);
    for (void *at = json_object_iter(setups[0]); at; at = json_object_iter_next(setups[0], at)) {
        const char *field = json_object_iter_key(at);
        json_t *in_a = json_object_iter_value(at);
        json_t *in_b = json_object_get(setups[1], field);
        if (json_equal(in_a, in_b))
            continue;
        if (self->json) {
            json_array_append_new(
                json_object_get(self->json, "setup"),
                json_pack("{s:s, s:O, s:O}", "field", field, "a", in_a, "b", in_b));
        } else if (strcmp(field, "revision") == 0) {
            puts("The rules differ, from a to b:");
            fs_rules_diff_print(a->def.rules, b->def.rules, false, stdout);
        } else {
            printf("The %s differs:", field);
            print_setting(" a ", in_a);
            print_setting(", b ", in_b);
            putchar('\n');
        }
    }
    if (self->json)
        json_object_set_new(self->json, "rules", fs_rules_diff_json(a->def.rules, b->def.rules));
    json_decref(setups[0]);
    json_decref(setups[1]);
}

static void compare_tick(comparison *self, const fs_contrast *contrast)
{
    bool is_first = !self->has_parted;
    if (is_first && !fs_contrast_has_parted(contrast))
        return;
    self->has_parted = true;
    self->is_visible = fs_contrast_is_visible(contrast);
    if (self->json) {
        if (is_first)
            json_object_update_new(self->json, fs_contrast_json(contrast, FS_GAMEPLAY_FIELDS));
        if (self->is_visible)
            json_object_set_new(self->json, "visible",
                                fs_contrast_json(contrast, FS_VISIBLE_FIELDS));
    } else if (is_first || self->is_visible) {
        printf("Tick %" PRId32 " is the first that %s:\n", contrast->ticks[0].events.tick,
               is_first ? "differs" : "players could tell apart");
        fs_contrast_print(contrast, is_first ? FS_GAMEPLAY_FIELDS : FS_VISIBLE_FIELDS, stdout);
    }
}

/* Each runs to its end, for its length and its verdict. */
static void compare_ticks(comparison *self)
{
    fs_contrast contrast = {.sides = {sides[0], sides[1]}};
    for (size_t side = 0; side < 2; side++)
        contrast.worlds[side] = fs_replay_world(self->matches[side].replay);
    if (contrast.worlds[0] && contrast.worlds[1])
        compare_setups(self, contrast.worlds[0], contrast.worlds[1]);
    for (int stepped = 2; stepped > 0;) {
        stepped = 0;
        for (size_t side = 0; side < 2; side++)
            stepped += fs_replay_step(self->matches[side].replay, &contrast.ticks[side]);
        if (stepped == 2 && !self->is_visible)
            compare_tick(self, &contrast);
    }
}

static void describe_match(comparison *self, size_t side)
{
    const fs_replay_report *report = fs_replay_report_of(self->matches[side].replay);
    fs_difference_list drift = fs_snapshot_differences(report);
    drift.names = fs_replay_world(self->matches[side].replay);
    if (self->json) {
        json_t *match = json_pack("{s:s, s:i}", "verdict", fs_verdict_names[report->verdict],
                                  "ticks", report->ticks);
        if (report->has_compared) {
            json_object_set_new(match, "snapshot_tick", json_integer(report->compared_tick));
            json_object_set_new(match, "differences", fs_differences_json(&drift));
        }
        json_object_set_new(self->json, sides[side], match);
        return;
    }
    if (report->verdict != FS_VERDICT_MATCH)
        printf("Match %s is %s at tick %" PRId32 ", so nothing from there on is compared.\n",
               sides[side], fs_verdict_names[report->verdict], report->ticks);
    if (report->has_compared && drift.count > 0) {
        printf("Its snapshot of tick %" PRId32 " is not what its commands give:\n",
               report->compared_tick);
        fs_differences_print(&drift, stdout);
    }
}

static void print_outcome(const comparison *self, const fs_replay_report *a,
                          const fs_replay_report *b)
{
    bool is_a_shorter = a->ticks < b->ticks;
    const fs_replay_report *shorter = is_a_shorter ? a : b;
    if (!self->has_parted && shorter->ticks > 0)
        printf("Ticks 0 to %" PRId32 " are the same.\n", shorter->ticks - 1);
    else if (self->has_parted && !self->is_visible)
        printf("Up to tick %" PRId32 ", no gameplay that players can see differs.\n",
               shorter->ticks - 1);
    if (a->ticks != b->ticks && shorter->verdict == FS_VERDICT_MATCH)
        printf("Match %s ends sooner: a has %" PRId32 " ticks, and b has %" PRId32 ".\n",
               is_a_shorter ? "a" : "b", a->ticks, b->ticks);
}

/* True if they are the same. */
static bool compare(comparison *self)
{
    compare_ticks(self);
    const fs_replay_report *a = fs_replay_report_of(self->matches[0].replay);
    const fs_replay_report *b = fs_replay_report_of(self->matches[1].replay);
    bool is_same = !self->has_other_setup && !self->has_parted && a->ticks == b->ticks &&
                   a->verdict == FS_VERDICT_MATCH && b->verdict == FS_VERDICT_MATCH;
    if (!self->json)
        print_outcome(self, a, b);
    describe_match(self, 0);
    describe_match(self, 1);
    if (self->json) {
        json_object_set_new(self->json, "same", json_boolean(is_same));
        fs_json_print_line(self->json, stdout);
    } else if (is_same) {
        puts("The matches are the same.");
    }
    return is_same;
}

int fs_cli_replay_diff(int argc, char **argv)
{
    const char *database = NULL;
    bool is_json = false;
    const fs_option options[] = {
        fs_option_match_database(&database),
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay diff",
        .arguments = "A B",
        .summary =
            "Runs two matches side by side, and prints the first tick that differs, with its\n"
            "commands, events and fields. Exits with 0 only if they are the same.",
        .example = "formshift replay diff before.fsr after.fsr",
        .options = options,
        .arguments_min = 2,
        .arguments_max = 2,
    };
    fs_arguments names = fs_options_parse(&usage, argc, argv);
    comparison self = {0};
    if (!fs_playback_open(&self.matches[0], names.items[0], database))
        return FS_EXIT_USAGE;
    int status = FS_EXIT_USAGE;
    if (fs_playback_open(&self.matches[1], names.items[1], database)) {
        if (is_json)
            self.json = json_pack("{s:b, s:[], s:[], s:n, s:n}", "same", false, "setup", "rules",
                                  "tick", "visible");
        status = compare(&self) ? FS_EXIT_OK : FS_EXIT_WRONG;
        status = fs_worse_status(status, fs_playback_close(&self.matches[1]));
    }
    return fs_worse_status(status, fs_playback_close(&self.matches[0]));
}
