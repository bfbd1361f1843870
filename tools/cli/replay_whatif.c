/* formshift replay whatif */
#include <inttypes.h>
#include <limits.h>

#include "cli/commands.h"
#include "cli/playback.h"
#include "io/log.h"
#include "output/tally_table.h"
#include "pack/load.h"
#include "replay/contrast.h"
#include "replay/rerun.h"

#define CAVEAT_START                                                                               \
    "These are the recorded commands under other rules. Players would have reacted:"
#define CAVEAT_END "after its first change, a match shows a tendency, not what would have happened."

typedef struct study {
    const char *database;
    const char *pack_source;
    fs_strings settings;
    bool is_json;

    fs_pack pack;
    fs_tally tally;
    int32_t match_count;
    int32_t changed_count;
    int status; /* The worst so far. */
} study;

typedef struct outcome {
    int32_t ticks;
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
    return names;
}

static void print_name(const char *name)
{
    fs_error clean;
    fs_error_set(&clean, "%s: ", name);
    fputs(clean.message, stdout);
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
        json_t *line =
            json_pack("{s:s, s:o, s:i, s:n}", "type", "match", "match",
                      fs_json_text(fs_text_of(match->name)), "ticks", found.ticks, "tick");
        if (found.change)
            json_object_update(line, found.change);
        json_object_del(line, "commands");
        fs_json_print_line(line, stdout);
    } else if (!found.change) {
        print_name(match->name);
        printf("no change in its %" PRId32 " ticks\n", found.ticks);
    }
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
    bool ok = fs_rerun_begin(&rerun, fs_replay_world(match->replay), rules, &error);
    if (ok) {
        outcome found = {0};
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
    if (self.pack_source &&
        (!fs_pack_load(self.pack_source, &self.pack, &error) ||
         !fs_pack_apply_settings(&self.pack, self.settings.items, self.settings.count, &error))) {
        fs_revision_destroy(self.pack.revision);
        return fs_exit_with(&error);
    }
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
