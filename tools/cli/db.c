/* formshift db backup */
#include <inttypes.h>

#include "cli/commands.h"
#include "output/json.h"
#include "store/backup.h"
#include "store/store.h"

static volatile sig_atomic_t is_cancelled;

static void cancel(int signal_number)
{
    (void)signal_number;
    is_cancelled = 1;
}

/* So that an interrupted backup removes its draft. A second signal kills as usual. */
static void catch_stop_signals(void)
{
    const int numbers[] = {SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = cancel, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < FS_COUNT(numbers); i++)
        sigaction(numbers[i], &action, NULL);
}

static void print_backup(const char *path, const fs_backup *backup, bool is_json)
{
    if (is_json) {
        fs_json_print_line(
            json_pack("{s:o, s:I, s:I, s:I, s:I}", "file", fs_json_text(fs_text_of(path)), "bytes",
                      (json_int_t)backup->bytes, "matches", (json_int_t)backup->matches,
                      "open_matches", (json_int_t)backup->open_matches, "revisions",
                      (json_int_t)backup->revisions),
            stdout);
        return;
    }
    fs_error line; /* It cleans the text. */
    fs_error_set(&line, "%s: %.1f MB; matches: %" PRId64 " (%" PRId64 " open), revisions: %" PRId64,
                 path, (double)backup->bytes / 1e6, backup->matches, backup->open_matches,
                 backup->revisions);
    puts(line.message);
}

int fs_cli_db_backup(int argc, char **argv)
{
    fs_backup_def def = {.database = FS_DEFAULT_DATABASE, .is_cancelled = &is_cancelled};
    bool is_json = false;
    const fs_option options[] = {
        {"db", "FILE", "the database to copy", .text = &def.database},
        {"force", NULL, "replace the copy if it exists", .flag = &def.may_replace},
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "db backup",
        .arguments = "FILE",
        .summary =
            "Copies a database into one file, and is safe while a server is running. Only you\n"
            "can read the copy, because it holds the key that signs resume tokens.",
        .example = "formshift db backup monday.db --db formshift.db",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    def.path = fs_options_parse(&usage, argc, argv).items[0];
    catch_stop_signals();
    fs_backup backup;
    fs_error error;
    if (!fs_backup_write(&def, &backup, &error))
        return fs_exit_with(&error);
    print_backup(def.path, &backup, is_json);
    return FS_EXIT_OK;
}
