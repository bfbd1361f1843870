/* formshift replay list and export */
#include <inttypes.h>

#include "cli/commands.h"
#include "io/log.h"
#include "output/json.h"
#include "replay/input.h"
#include "replay/match_file.h"

typedef struct job {
    const char *database;
    bool is_json;
    const char *export_path;

    fs_store *store;
    size_t visited;
    int status;
} job;

static void fail(job *self, const fs_error *error)
{
    self->status = fs_exit_with(error);
}

static bool open_database(job *self)
{
    fs_error error;
    self->store = fs_store_open(self->database, FS_STORE_READ, &error);
    if (!self->store)
        fail(self, &error);
    return self->store != NULL;
}

/* `id` may be cut short, as long as it names one match. NULL is all of them. */
static void visit_matches(job *self, const char *id, fs_match_visitor *visit)
{
    fs_error error;
    bool ok = !id || fs_match_input_check_id(self->store, self->database, id, &error);
    if (!ok || !fs_matches_list(self->store, id ? id : "", visit, self, &error))
        fail(self, &error);
    else if (self->visited == 0)
        fs_log("%s holds no matches", self->database);
}

static bool list_match(void *context, const fs_stored_match *match)
{
    job *self = context;
    if (self->is_json) {
        fs_json_print_line(json_pack("{s:o, s:o, s:i, s:i, s:b, s:o, s:o, s:o, s:o, s:o*}", "id",
                                     fs_json_text(match->id), "room", fs_json_text(match->room),
                                     "ticks", match->ticks, "tick_hz", match->tick_hz, "ended",
                                     match->has_ended, "started_at",
                                     fs_json_text(match->started_at), "pack",
                                     fs_json_text(match->pack), "map", fs_json_text(match->map),
                                     "revision", fs_json_text(match->revision), "result",
                                     match->result.bytes ? fs_json_text(match->result) : NULL),
                           stdout);
    } else {
        if (self->visited == 0)
            printf("%-36s  %-20s  %8s  %-5s  %-10s  %s\n", "id", "started", "ticks", "ended",
                   "pack", "room");
        fs_error line;
        fs_error_set(&line, "%-36.*s  %-20.*s  %8" PRId32 "  %-5s  %-10.*s  %.*s",
                     FS_TEXT_ARGS(match->id), FS_TEXT_ARGS(match->started_at), match->ticks,
                     match->has_ended ? "yes" : "no", FS_TEXT_ARGS(match->pack),
                     FS_TEXT_ARGS(match->room));
        if (match->result.size > 0)
            fs_error_append(&line, "  (%.*s)", FS_TEXT_ARGS(match->result));
        puts(line.message);
    }
    self->visited++;
    return true;
}

int fs_cli_replay_list(int argc, char **argv)
{
    job self = {.database = FS_DEFAULT_DATABASE};
    const fs_option options[] = {
        {"db", "FILE", "the database", .text = &self.database},
        fs_option_json(&self.is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay list",
        .summary =
            "Lists the recorded matches, oldest first. It is safe while a server is running.",
        .example = "formshift replay list --db formshift.db",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    if (open_database(&self))
        visit_matches(&self, NULL, list_match);
    fs_store_close(self.store);
    return self.status;
}

static bool export_match(void *context, const fs_stored_match *match)
{
    job *self = context;
    fs_match_file file;
    fs_error error;
    self->visited++;
    if (!fs_match_file_create(&file, self->export_path, &error)) {
        fail(self, &error);
        return false;
    }
    if (!fs_matches_read(self->store, match, fs_match_file_write, &file, &error))
        fail(self, &error);
    if (!fs_match_file_close(&file, &error))
        fail(self, &error);
    else if (!match->has_ended)
        fs_log("the match has not ended, so the file will verify as incomplete");
    return false;
}

int fs_cli_replay_export(int argc, char **argv)
{
    job self = {.database = FS_DEFAULT_DATABASE};
    const fs_option options[] = {{"db", "FILE", "the database", .text = &self.database}, {0}};
    const fs_usage usage = {
        .command = "replay export",
        .arguments = "ID FILE",
        .summary = "Writes a match and its rules to one file, which needs nothing else to verify.\n"
                   "The start of an id is enough.",
        .example = "formshift replay export 3f9a duel.fsr --db formshift.db",
        .options = options,
        .arguments_min = 2,
        .arguments_max = 2,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    self.export_path = arguments.items[1];
    if (open_database(&self))
        visit_matches(&self, arguments.items[0], export_match);
    fs_store_close(self.store);
    return self.status;
}
