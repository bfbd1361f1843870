/* formshift config show, export and diff: the commands that read rules, stored or not. */
#include "cli/commands.h"
#include "data/unbind.h"
#include "io/log.h"
#include "output/json.h"
#include "output/rules_diff.h"
#include "pack/export.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "pack/watched_source.h"
#include "store/history.h"

#define RULES_HELP                                                                                 \
    "RULES is a built-in pack, a file or a folder, or from the database a stored pack's\n"         \
    "name, a revision's number or the start of its hash; left out, it is the pack that\n"          \
    "changed last."

typedef struct reader {
    const char *database;
    fs_store *store;
    fs_error error;
} reader;

static fs_option database_option(reader *self)
{
    return (fs_option){"db", "FILE", "look in this database first", .text = &self->database};
}

static bool open_database(reader *self)
{
    if (self->database)
        self->store = fs_store_open(self->database, FS_STORE_READ, &self->error);
    return !self->database || self->store;
}

static void default_database_for(reader *self, const char *reference)
{
    bool may_be_stored =
        !reference || (!fs_pack_is_built_in(reference) && !fs_pack_is_path(reference) &&
                       fs_pack_is_path(FS_DEFAULT_DATABASE));
    if (may_be_stored && !self->database)
        self->database = FS_DEFAULT_DATABASE;
}

/* A stored name wins over a path, so a folder with that name needs a ./ before it. */
static bool read_rules(reader *self, const char *reference, fs_pack *pack)
{
    fs_history_entry latest;
    *pack = (fs_pack){0};
    if (!reference) {
        if (!fs_history_current(self->store, NULL, &latest, &self->error))
            return false;
        reference = latest.pack.text;
    }
    if (self->store && !fs_history_load(self->store, reference, &pack->revision, &self->error))
        return false;
    if (pack->revision) {
        if (strlen(reference) <= FS_NAME_BYTES_MAX)
            pack->name = fs_label_of(fs_text_of(reference));
        return true;
    }
    if (self->store && !fs_pack_is_built_in(reference) && !fs_pack_is_path(reference))
        return fs_fail(
            &self->error,
            "%s has no pack or revision \"%s\", and nor is it a file (see `formshift config log`)",
            self->database, reference);
    return fs_pack_load(reference, pack, &self->error);
}

static int finish(reader *self, bool ok, fs_pack *pack)
{
    fs_revision_destroy(pack->revision);
    fs_store_close(self->store);
    return ok ? FS_EXIT_OK : fs_exit_with(&self->error);
}

static void print_rules(const fs_rules *rules, bool is_one_line)
{
    fs_arena arena = {0};
    fs_node document = fs_unbind(fs_rules_layout(), rules, FS_EVERY_FIELD, &arena);
    json_t *value = fs_json_of_node(&document);
    json_dumpf(value, stdout,
               JSON_REAL_PRECISION(10) | (is_one_line ? JSON_COMPACT : JSON_INDENT(2)));
    putchar('\n');
    json_decref(value);
    fs_arena_free(&arena);
}

int fs_cli_config_show(int argc, char **argv)
{
    reader self = {0};
    fs_strings settings = {0};
    bool is_json = false;
    const fs_option options[] = {
        database_option(&self), fs_option_set(&settings), fs_option_json(&is_json), {0}};
    const fs_usage usage = {
        .command = "config show",
        .arguments = "[RULES]",
        .summary = "Prints every field, after `extends` and --set. The output is itself a "
                   "pack.\n" RULES_HELP,
        .example = "formshift config show arena --set switch.windup_ms=200",
        .options = options,
        .arguments_max = 1,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    const char *reference = arguments.count ? arguments.items[0] : NULL;
    if (!reference && !self.database && !fs_pack_is_path(FS_DEFAULT_DATABASE))
        fs_usage_fail(&usage, "expected a PACK, or --db FILE");
    default_database_for(&self, reference);
    fs_pack pack = {0};
    fs_settings_doubt doubt;
    bool ok = open_database(&self) && read_rules(&self, reference, &pack) &&
              fs_pack_apply_settings(&pack, settings.items, settings.count, &doubt, &self.error);
    if (ok) {
        fs_warn_about_settings(&doubt);
        fs_warn_about(&pack);
        print_rules(&pack.revision->rules, is_json);
    }
    return finish(&self, ok, &pack);
}

int fs_cli_config_export(int argc, char **argv)
{
    reader self = {0};
    const char *reference = NULL;
    bool is_yaml = false;
    const fs_option options[] = {
        database_option(&self),
        {"pack", "RULES", "which to write", .text = &reference},
        {"yaml", NULL, "write the tables as YAML too, and not as CSV", .flag = &is_yaml},
        {0},
    };
    const fs_usage usage = {
        .command = "config export",
        .arguments = "DIR",
        .summary = "Writes rules as a pack folder that needs no other, and imports back "
                   "unchanged.\n" RULES_HELP,
        .example = "formshift config export mygame --db formshift.db",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    const char *folder = fs_options_parse(&usage, argc, argv).items[0];
    default_database_for(&self, reference);
    fs_pack pack = {0};
    bool ok = open_database(&self) && read_rules(&self, reference, &pack) &&
              fs_pack_export(&pack.revision->rules, folder, !is_yaml, &self.error);
    if (ok)
        fs_log("wrote %s (%.12s) to %s", pack.name.text, pack.revision->hash, folder);
    return finish(&self, ok, &pack);
}

/* The sides that the arguments leave out come from the database. */
static bool read_sides(reader *self, fs_arguments arguments, const char *name, fs_pack *from,
                       fs_pack *to)
{
    fs_history_entry entry;
    if (arguments.count == 2)
        return read_rules(self, arguments.items[0], from) &&
               read_rules(self, arguments.items[1], to);
    if (arguments.count == 0)
        return fs_history_previous(self->store, name, &entry, &self->error) &&
               read_rules(self, entry.hash.text, from) && read_rules(self, entry.pack.text, to);
    /* A file or folder is what somebody is about to import, even if a stored pack has its name. */
    const char *reference = arguments.items[0];
    if (fs_pack_is_path(reference))
        return fs_pack_load(reference, to, &self->error) &&
               fs_history_current(self->store, name ? name : to->name.text, &entry, &self->error) &&
               read_rules(self, entry.hash.text, from);
    return read_rules(self, reference, from) && read_rules(self, name, to);
}

int fs_cli_config_diff(int argc, char **argv)
{
    reader self = {0};
    const char *name = NULL;
    bool is_json = false;
    const fs_option options[] = {
        database_option(&self), fs_option_stored_pack(&name), fs_option_json(&is_json), {0}};
    const fs_usage usage = {
        .command = "config diff",
        .arguments = "[RULES [RULES]]",
        .summary =
            "Prints each field that differs. With no RULES, that is a stored pack's last change.\n"
            "With a file or folder, it is what importing that would change, and with a revision,\n"
            "what has changed since.\n" RULES_HELP,
        .example = "formshift config diff 2 3 --db formshift.db",
        .options = options,
        .arguments_max = 2,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    for (int side = 0; side < 2; side++)
        default_database_for(&self, side < arguments.count ? arguments.items[side] : NULL);
    fs_pack from = {0};
    fs_pack to = {0};
    bool ok = open_database(&self) && read_sides(&self, arguments, name, &from, &to);
    if (ok && fs_rules_diff_print(&from.revision->rules, &to.revision->rules, is_json, stdout) == 0)
        fs_log("the rules are the same");
    fs_revision_destroy(from.revision);
    return finish(&self, ok, &to);
}
