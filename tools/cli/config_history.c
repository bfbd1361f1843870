/* formshift config import, log and rollback: the commands about a database's revisions. */
#include <inttypes.h>

#include "cli/commands.h"
#include "output/json.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "store/catalog.h"
#include "store/history.h"

static json_t *json_of_entry(const fs_history_entry *entry)
{
    return json_pack("{s:o, s:I, s:o, s:o, s:o, s:b}", "pack",
                     fs_json_text(fs_text_of(entry->pack.text)), "number",
                     (json_int_t)entry->revision, "revision",
                     fs_json_text(fs_text_of(entry->hash.text)), "created_at",
                     fs_json_text(fs_text_of(entry->created_at.text)), "source",
                     fs_json_text(fs_text_of(entry->source.text)), "current", entry->is_current);
}

static bool print_outcome(fs_store *store, const char *pack, bool is_changed, bool is_json,
                          fs_error *error)
{
    fs_history_entry entry;
    if (!fs_history_current(store, pack, &entry, error))
        return false;
    if (is_json) {
        json_t *line = json_of_entry(&entry);
        json_object_set_new(line, "changed", json_boolean(is_changed));
        fs_json_print_line(line, stdout);
    } else {
        printf("%s is %s revision %" PRId64 " (%.12s)\n", entry.pack.text,
               is_changed ? "now" : "still", entry.revision, entry.hash.text);
    }
    return true;
}

int fs_cli_config_import(int argc, char **argv)
{
    static const fs_field name_field = {.type = FS_FIELD_LABEL, .required = true};
    const char *database = FS_DEFAULT_DATABASE;
    const char *name = NULL;
    fs_strings settings = {0};
    bool is_json = false;
    const fs_option options[] = {
        {"db", "FILE", "the database; it is made if need be", .text = &database},
        {"name", "NAME", "store it under this name, and not its own", .text = &name},
        fs_option_set(&settings),
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "config import",
        .arguments = "PACK",
        .summary =
            "Stores a pack as a new revision, all or nothing. A server that is running on the\n"
            "database has it within a second.",
        .example = "formshift config import mygame --db formshift.db",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    const char *source = fs_options_parse(&usage, argc, argv).items[0];
    fs_pack pack;
    fs_error error;
    bool is_changed = false;
    fs_settings_doubt doubt;
    bool ok = fs_pack_load(source, &pack, &error) &&
              fs_pack_apply_settings(&pack, settings.items, settings.count, &doubt, &error) &&
              (!name || fs_field_set_text(&name_field, &pack.name, fs_text_of(name), &error) ||
               fs_fail_in(&error, "--name: "));
    fs_store *store = ok ? fs_store_open(database, FS_STORE_WRITE, &error) : NULL;
    ok = store && fs_catalog_import(store, &pack, source, &is_changed, &error) &&
         print_outcome(store, pack.name.text, is_changed, is_json, &error);
    if (ok) {
        fs_warn_about_settings(&doubt);
        fs_warn_about(&pack);
    }
    fs_store_close(store);
    fs_revision_destroy(pack.revision);
    return ok ? FS_EXIT_OK : fs_exit_with(&error);
}

static void print_entry(void *is_json, const fs_history_entry *entry)
{
    if (*(const bool *)is_json) {
        fs_json_print_line(json_of_entry(entry), stdout);
        return;
    }
    fs_error line;
    fs_error_set(&line, "%c %4" PRId64 "  %.12s  %s  %-12s %s", entry->is_current ? '*' : ' ',
                 entry->revision, entry->hash.text, entry->created_at.text, entry->pack.text,
                 entry->source.text);
    puts(line.message);
}

int fs_cli_config_log(int argc, char **argv)
{
    const char *database = FS_DEFAULT_DATABASE;
    const char *pack = NULL;
    bool is_json = false;
    const fs_option options[] = {
        {"db", "FILE", "the database", .text = &database},
        {"pack", "NAME", "only this stored pack", .text = &pack},
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "config log",
        .summary = "Lists each change of a pack, newest first: the revision's number and hash, "
                   "when, which\n"
                   "pack, and from where. A * marks what each pack is now.",
        .example = "formshift config log --db formshift.db",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    fs_error error;
    fs_store *store = fs_store_open(database, FS_STORE_READ, &error);
    bool ok = store && fs_history_list(store, pack, print_entry, &is_json, &error);
    fs_store_close(store);
    return ok ? FS_EXIT_OK : fs_exit_with(&error);
}

int fs_cli_config_rollback(int argc, char **argv)
{
    const char *database = FS_DEFAULT_DATABASE;
    const char *pack = NULL;
    bool is_json = false;
    const fs_option options[] = {{"db", "FILE", "the database", .text = &database},
                                 fs_option_stored_pack(&pack),
                                 fs_option_json(&is_json),
                                 {0}};
    const fs_usage usage = {
        .command = "config rollback",
        .arguments = "[REVISION]",
        .summary =
            "Gives a stored pack an earlier revision: the one before, or that with this number or\n"
            "hash. Nothing is deleted, so a rollback can itself be undone.",
        .example = "formshift config rollback --db formshift.db",
        .options = options,
        .arguments_max = 1,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    fs_error error;
    fs_history_entry before;
    fs_history_entry after;
    /* Read first, so that a mistyped path does not become a new database. */
    fs_store *store = fs_store_open(database, FS_STORE_READ, &error);
    bool ok = store && fs_history_current(store, pack, &before, &error);
    fs_store_close(store);
    store = ok ? fs_store_open(database, FS_STORE_WRITE, &error) : NULL;
    ok = store &&
         fs_history_roll_back(store, before.pack.text, arguments.count ? arguments.items[0] : NULL,
                              &error) &&
         fs_history_current(store, before.pack.text, &after, &error) &&
         print_outcome(store, before.pack.text, after.revision != before.revision, is_json, &error);
    fs_store_close(store);
    return ok ? FS_EXIT_OK : fs_exit_with(&error);
}
