/* formshift replay prune */
#include <inttypes.h>
#include <limits.h>

#include "cli/commands.h"
#include "io/log.h"
#include "output/json.h"
#include "replay/input.h"
#include "store/pruning.h"

typedef struct job {
    const char *database;
    int32_t keep_days; /* Negative if ids are given instead. */
    bool is_dry_run;
    bool is_json;

    fs_store *store;
    fs_pruning_batch batch;
    size_t removed_count;
    size_t held_count;
} job;

static const char *const why_held[] = {
    [FS_HOLD_OPEN] = "it is open. If no server is running, start one: it will carry the match on, "
                     "close it, or mark it as damaged",
    [FS_HOLD_EXPORT] = "it waits for the server's --export-dir",
};

static void print_removed(const job *self, const fs_prunable *match)
{
    if (self->is_json) {
        fs_json_print_line(
            json_pack("{s:o, s:o, s:i, s:o, s:b}", "id", fs_json_text(fs_text_of(match->id.text)),
                      "room", fs_json_text(fs_text_of(match->room.text)), "ticks", match->ticks,
                      "written_at", fs_json_text(fs_text_of(match->written_at.text)), "removed",
                      !self->is_dry_run),
            stdout);
        return;
    }
    fs_error line; /* It cleans the text. */
    fs_error_set(&line, "%s  %s  %8" PRId32 " ticks  %s", match->id.text, match->written_at.text,
                 match->ticks, match->room.text);
    puts(line.message);
}

static bool remove_batch(job *self, fs_error *error)
{
    if (!self->is_dry_run && !fs_pruning_remove(self->store, &self->batch, error))
        return false;
    for (size_t i = 0; i < self->batch.count; i++) {
        const fs_prunable *match = &self->batch.matches[i];
        if (match->hold == FS_HOLD_NONE) {
            print_removed(self, match);
            self->removed_count++;
            continue;
        }
        self->held_count++;
        if (self->keep_days < 0)
            fs_log("%s is kept, because %s", match->id.text, why_held[match->hold]);
    }
    return true;
}

static bool remove_old(job *self, fs_error *error)
{
    do {
        if (!fs_pruning_find_old(self->store, self->keep_days, &self->batch, error) ||
            !remove_batch(self, error))
            return false;
    } while (self->batch.count > 0);
    if (self->held_count > 0)
        fs_log("old matches kept for the server's --export-dir: %zu", self->held_count);
    return true;
}

static bool remove_named(job *self, fs_arguments ids, fs_error *error)
{
    /* All are checked first, so that a mistake removes nothing. */
    for (int i = 0; i < ids.count; i++)
        if (!fs_match_input_check_id(self->store, self->database, ids.items[i], error))
            return false;
    for (int i = 0; i < ids.count; i++)
        if (!fs_pruning_find_id(self->store, ids.items[i], &self->batch, error) ||
            !remove_batch(self, error))
            return false;
    return true;
}

static bool prune(job *self, fs_arguments ids, fs_error *error)
{
    self->store =
        fs_store_open(self->database, self->is_dry_run ? FS_STORE_READ : FS_STORE_CHANGE, error);
    bool ok =
        self->store && (ids.count > 0 ? remove_named(self, ids, error) : remove_old(self, error));
    fflush(stdout);
    if (ok)
        fs_log("matches %s: %zu", self->is_dry_run ? "that would be removed" : "removed",
               self->removed_count);
    for (bool is_done = self->is_dry_run; ok && !is_done;)
        ok = fs_pruning_sweep(self->store, &is_done, error);
    fs_store_close(self->store);
    return ok;
}

int fs_cli_replay_prune(int argc, char **argv)
{
    job self = {.database = FS_DEFAULT_DATABASE, .keep_days = -1};
    const fs_option options[] = {
        {"db", "FILE", "the database", .text = &self.database},
        {"keep-days", "N", "remove the matches that ended N days ago or more",
         .number = &self.keep_days, .max = FS_KEEP_DAYS_MAX},
        {"dry-run", NULL, "only list what would be removed", .flag = &self.is_dry_run},
        fs_option_json(&self.is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay prune",
        .arguments = "[ID...]",
        .summary =
            "Removes matches from a database, by age or by id, and lists them. It never removes\n"
            "one that is open or waits to be exported, and is safe while a server is running.",
        .example = "formshift replay prune --keep-days 30 --dry-run --db formshift.db",
        .options = options,
        .arguments_max = INT_MAX,
    };
    fs_arguments ids = fs_options_parse(&usage, argc, argv);
    if ((ids.count > 0) == (self.keep_days >= 0))
        fs_usage_fail(&usage, "expected either --keep-days N or the ids of matches");
    for (int i = 0; i < ids.count; i++)
        if (ids.items[i][0] == '\0')
            fs_usage_fail(&usage, "expected an id, got nothing");
    fs_error error;
    if (!prune(&self, ids, &error))
        return fs_exit_with(&error);
    return ids.count > 0 && self.held_count > 0 ? FS_EXIT_WRONG : FS_EXIT_OK;
}
