/* formshift replay verify */
#include <limits.h>

#include "cli/commands.h"
#include "io/log.h"
#include "replay/batch.h"
#include "replay/input.h"

enum { JOBS_MAX = 256 };

static fs_arguments parse(int argc, char **argv, fs_batch_def *def)
{
    const char *checksum = NULL;
    fs_strings rules = {0};
    const fs_option options[] = {
        {"db", "FILE", "verify its matches: all, or those whose ids are given",
         .text = &def->database},
        {"expect-checksum", "HEX", "each match must end in this checksum", .text = &checksum},
        {"expect-rules", "RULES", "a hash or a pack; may repeat. No others may be in force",
         .repeated = &rules},
        {"jobs", "N", "how many to run at once (default: one to each core)", .number = &def->jobs,
         .min = 1, .max = JOBS_MAX},
        fs_option_json(&def->is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay verify",
        .arguments = "[FILE...]",
        .summary =
            "Runs each match again from its rules, seed and commands. The verdict is match,\n"
            "diverged, incomplete, corrupt or unsupported. Exits with 0 only if all match.",
        .example = "formshift replay verify upload.fsr --expect-rules arena --json",
        .options = options,
        .arguments_max = INT_MAX,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    if (arguments.count == 0 && !def->database)
        fs_usage_fail(&usage, "expected a FILE, or --db FILE");
    fs_error error;
    if (checksum && !fs_expectations_set_checksum(&def->expected, checksum, &error)) {
        fs_error_prepend(&error, "--expect-checksum: ");
        fs_usage_fail(&usage, error.message);
    }
    for (size_t i = 0; i < rules.count; i++) {
        if (!fs_expectations_add_rules(&def->expected, rules.items[i], &error)) {
            fs_error_prepend(&error, "--expect-rules: ");
            fs_usage_fail(&usage, error.message);
        }
    }
    return arguments;
}

static bool add_match(void *batch, const fs_stored_match *match)
{
    fs_batch_add_stored(batch, match);
    return true;
}

/* `id` may be cut short, as long as it names one match. NULL is all of them. */
static bool add_stored(fs_batch *batch, fs_store *store, const char *database, const char *id)
{
    fs_error error;
    bool ok = (!id || fs_match_input_check_id(store, database, id, &error)) &&
              fs_matches_list(store, id ? id : "", add_match, batch, &error);
    if (!ok)
        fs_log("%s", error.message);
    return ok;
}

static void log_counts(const fs_batch_counts *counts)
{
    fs_error parts = {0};
    for (size_t i = 0; i < FS_COUNT(counts->verdicts); i++)
        if (counts->verdicts[i] > 0)
            fs_error_append(&parts, ", %zu %s", counts->verdicts[i], fs_verdict_names[i]);
    if (counts->unreadable > 0)
        fs_error_append(&parts, ", %zu unreadable", counts->unreadable);
    fs_log("%zu checked:%s", counts->total, parts.message + 1);
}

/* The arguments are files, or with a store, ids. */
static int verify_all(const fs_batch_def *def, fs_store *store, fs_arguments arguments)
{
    fs_batch *batch = fs_batch_create(def);
    bool found_all = arguments.count > 0 || add_stored(batch, store, def->database, NULL);
    for (int i = 0; i < arguments.count; i++) {
        if (store)
            found_all &= add_stored(batch, store, def->database, arguments.items[i]);
        else
            fs_batch_add_file(batch, arguments.items[i]);
    }
    fs_batch_counts counts = fs_batch_run(batch);
    if (counts.total > 1)
        log_counts(&counts);
    if (!found_all || counts.unreadable > 0)
        return FS_EXIT_USAGE;
    if (counts.total == 0) {
        fs_log("%s holds no matches", def->database);
        /* A backend that expects a match must not take its absence for a pass. */
        if (def->expected.checksum.text[0] || def->expected.revision_count > 0)
            return FS_EXIT_WRONG;
    }
    return counts.verdicts[FS_VERDICT_MATCH] == counts.total ? FS_EXIT_OK : FS_EXIT_WRONG;
}

int fs_cli_replay_verify(int argc, char **argv)
{
    fs_batch_def def = {0};
    fs_arguments arguments = parse(argc, argv, &def);
    fs_error error;
    /* It outlasts the threads' own, so that the last to close knows whether to remove the WAL. */
    fs_store *store = def.database ? fs_store_open(def.database, FS_STORE_READ, &error) : NULL;
    int status = def.database && !store ? fs_exit_with(&error) : verify_all(&def, store, arguments);
    fs_store_close(store);
    fs_expectations_free(&def.expected);
    return status;
}
