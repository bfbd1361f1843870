/* formshift replay whatif */
#include <inttypes.h>
#include <limits.h>

#include "cli/commands.h"
#include "cli/playback.h"
#include "io/log.h"
#include "output/rules_diff.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "replay/contrast.h"
#include "replay/rerun.h"
#include "replay/tally_table.h"

#define CAVEAT_START                                                                               \
    "These are the recorded commands under other rules. Players would have reacted:"
#define CAVEAT_END "after its first change, a match shows a tendency, not what would have happened."

typedef struct study {
    const char *database;
    const char *pack_source;
    fs_strings settings;
    bool is_json;

    fs_pack pack;
    fs_error described; /* The revision and the map of the last match whose rules were described. */
    fs_match_tally tally;
    int32_t match_count;
    int32_t changed_count;
    int status; /* The worst so far. */
} study;

typedef struct outcome {
    int32_t ticks;
    json_t *rules;  /* What differs in them at the start. */
    json_t *change; /* Of the first tick that changes, or NULL. */
} outcome;

static fs_arguments parse(int argc, char **argv, study *self)
{
    const fs_option options[] = {
        {"set", "KEY=VALUE", "change one of the match's rules, or of --pack's; may repeat",
         .repeated = &self->settings},
        {"pack", "PACK", "use these rules throughout, and leave out the match's reloads",
         .text = &self->pack_source},
        {"db", "FILE", "take its matches: all, or those whose ids are given",
         .text = &self->database},
        fs_option_json(&self->is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay whatif",
        .arguments = "[FILE...]",
        .summary =
            "Runs the recorded commands under other rules. Prints each match's first change,\n"
            "and compares damage, kills, interrupts and time in each form over all of them.\n"
            "Players would have reacted, so it shows a tendency and no more.",
        .example = "formshift replay whatif duel.fsr --set forms.wolf.attack.damage=30",
        .options = options,
        .arguments_max = INT_MAX,
    };
    fs_arguments names = fs_options_parse(&usage, argc, argv);
    if (names.count == 0 && !self->database)
        fs_usage_fail(&usage, "expected a FILE, or --db FILE");
    if (self->settings.count == 0 && !self->pack_source)
        fs_usage_fail(&usage, "expected --set KEY=VALUE, or --pack PACK");
    for (size_t i = 0; i < self->settings.count; i++)
        if (strncmp(self->settings.items[i], "default_map=", strlen("default_map=")) == 0)
            fs_usage_fail(&usage,
                          "--set: default_map cannot affect a recorded match, which keeps its map");
    return names;
}

static void print_name(const char *name)
{
    fs_error clean;
    fs_error_set(&clean, "%s: ", name);
    fputs(clean.message, stdout);
}

/* A misspelt row would be added and never used, and that would pass for an answer. */
static bool refuse_misspelling(const fs_settings_doubt *doubt, fs_error *error)
{
    return !doubt->is_misspelling ||
           fs_fail(error, "%s (to add a row, put it in a --pack)", doubt->words.message);
}

static bool changes_other_maps(const json_t *differences, fs_text map)
{
    fs_error own;
    fs_error_set(&own, "maps.%.*s.", FS_TEXT_ARGS(map));
    for (size_t i = 0; i < json_array_size(differences); i++) {
        const char *field =
            json_string_value(json_object_get(json_array_get(differences, i), "field"));
        if (field && (strcmp(field, "default_map") == 0 ||
                      (strncmp(field, "maps.", strlen("maps.")) == 0 &&
                       strncmp(field, own.message, strlen(own.message)) != 0)))
            return true;
    }
    return false;
}

/* Once for each run of matches that have the same rules and map. */
static void describe_rules(study *self, const fs_playback *match, const fs_rerun *rerun,
                           const json_t *differences)
{
    const fs_world_def *recorded = &fs_replay_world(match->replay)->def;
    fs_text map = recorded->map->row.name;
    fs_error setup;
    fs_error_set(&setup, "%s %.*s", fs_revision_of(recorded->rules)->hash, FS_TEXT_ARGS(map));
    if (strcmp(setup.message, self->described.message) == 0)
        return;
    self->described = setup;
    if (!self->is_json) {
        print_name(match->name);
        puts(json_array_size(differences) > 0 ? "the rules differ, from recorded to what if:"
                                              : "the other rules are those that it began with");
        fs_rules_diff_print(recorded->rules, rerun->world->def.rules, false, stdout);
    }
    fflush(stdout);
    fs_warn_about_settings(&rerun->doubt);
    if (changes_other_maps(differences, map))
        fs_log("warning: %s keeps its map, %.*s, so changes to other maps cannot affect it",
               match->name, FS_TEXT_ARGS(map));
}

/* False if it had to stop before the match did. */
static bool run_in_step(study *self, fs_playback *match, fs_rerun *rerun, outcome *found,
                        fs_error *error)
{
    const fs_world *recorded = fs_replay_world(match->replay);
    fs_contrast contrast = {.sides = {"recorded", self->is_json ? "what_if" : "what if"},
                            .worlds = {recorded, rerun->world}};
    fs_scorer scorers[] = {{.tally = &self->tally, .side = 0}, {.tally = &self->tally, .side = 1}};
    fs_replay_tick tick;
    bool ok = true;
    for (; fs_replay_step(match->replay, &tick); found->ticks++) {
        contrast.ticks[0].events = tick.events;
        ok = fs_rerun_step(rerun, recorded, &tick, &contrast.ticks[1].events, error);
        if (!ok)
            break;
        for (size_t side = 0; side < 2; side++)
            fs_scorer_add_tick(&scorers[side], contrast.worlds[side], contrast.ticks[side].events);
        if (found->change || !fs_contrast_has_parted(&contrast))
            continue;
        found->change = fs_contrast_json(&contrast, FS_GAMEPLAY_FIELDS);
        if (!self->is_json) {
            print_name(match->name);
            printf("tick %" PRId32 " is the first that changes\n", tick.events.tick);
            fs_contrast_print(&contrast, FS_GAMEPLAY_FIELDS, stdout);
        }
    }
    fs_scorer_free(&scorers[0]);
    fs_scorer_free(&scorers[1]);
    return ok;
}

static void report_match(study *self, const fs_playback *match, outcome found)
{
    self->match_count++;
    self->changed_count += found.change != NULL;
    if (self->is_json) {
        json_t *line = json_pack("{s:s, s:o, s:O, s:i, s:n}", "type", "match", "match",
                                 fs_json_text(fs_text_of(match->name)), "rules", found.rules,
                                 "ticks", found.ticks, "tick");
        if (found.change)
            json_object_update(line, found.change);
        json_object_del(line, "commands");
        fs_json_print_line(line, stdout);
    } else if (!found.change) {
        print_name(match->name);
        printf("no change in its %" PRId32 " ticks\n", found.ticks);
    }
    json_decref(found.rules);
    json_decref(found.change);
}

static void fail(study *self, const fs_error *error)
{
    fflush(stdout);
    self->status = fs_exit_with(error);
}

static void rerun_match(study *self, fs_playback *match)
{
    const fs_other_rules rules = {self->pack.revision, self->settings.items, self->settings.count};
    fs_rerun rerun;
    fs_error error;
    const fs_world *recorded = fs_replay_world(match->replay);
    bool ok =
        fs_rerun_begin(&rerun, recorded, rules, &error) && refuse_misspelling(&rerun.doubt, &error);
    if (ok) {
        outcome found = {.rules = fs_rules_diff_json(recorded->def.rules, rerun.world->def.rules)};
        describe_rules(self, match, &rerun, found.rules);
        ok = run_in_step(self, match, &rerun, &found, &error);
        report_match(self, match, found);
    }
    if (!ok) {
        fs_error_prepend(&error, "%s: ", match->name);
        fail(self, &error);
    }
    fs_rerun_free(&rerun);
}

static void study_match(study *self, const char *name)
{
    fs_playback match;
    if (!fs_playback_open(&match, name, self->database)) {
        self->status = FS_EXIT_USAGE;
        return;
    }
    if (fs_replay_world(match.replay))
        rerun_match(self, &match);
    self->status = fs_worse_status(self->status, fs_playback_close(&match));
}

static bool study_stored(void *self, const fs_stored_match *match)
{
    char id[FS_NAME_BYTES_MAX + 1];
    snprintf(id, sizeof id, "%.*s", FS_TEXT_ARGS(match->id));
    study_match(self, id);
    return true;
}

static void study_database(study *self)
{
    fs_error error;
    fs_store *store = fs_store_open(self->database, FS_STORE_READ, &error);
    if (!store || !fs_matches_list(store, "", study_stored, self, &error))
        fail(self, &error);
    else if (self->match_count == 0 && self->status == FS_EXIT_OK)
        fs_log("%s holds no matches", self->database);
    fs_store_close(store);
}

static void report_totals(const study *self)
{
    if (self->is_json) {
        json_t *line =
            json_pack("{s:s, s:i, s:i, s:s}", "type", "totals", "matches", self->match_count,
                      "changed", self->changed_count, "note", CAVEAT_START " " CAVEAT_END);
        json_object_update_new(line, fs_tally_json(&self->tally));
        fs_json_print_line(line, stdout);
        return;
    }
    putchar('\n');
    fs_tally_print(&self->tally, stdout);
    if (self->changed_count == 0)
        puts("\nThe other rules change nothing that happened.");
    else
        printf("\nMatches that change: %" PRId32 " of %" PRId32 ".\n", self->changed_count,
               self->match_count);
    puts(CAVEAT_START "\n" CAVEAT_END);
}

int fs_cli_replay_whatif(int argc, char **argv)
{
    study self = {0};
    fs_arguments names = parse(argc, argv, &self);
    fs_error error;
    fs_settings_doubt doubt = {0};
    if (self.pack_source && (!fs_pack_load(self.pack_source, &self.pack, &error) ||
                             !fs_pack_apply_settings(&self.pack, self.settings.items,
                                                     self.settings.count, &doubt, &error) ||
                             !refuse_misspelling(&doubt, &error))) {
        fs_revision_destroy(self.pack.revision);
        return fs_exit_with(&error);
    }
    fs_warn_about_settings(&doubt);
    if (names.count == 0)
        study_database(&self);
    for (int i = 0; i < names.count; i++)
        study_match(&self, names.items[i]);
    if (self.match_count > 0)
        report_totals(&self);
    fs_tally_free(&self.tally);
    fs_revision_destroy(self.pack.revision);
    return self.status;
}
