/* formshift config show */
#include "cli/commands.h"
#include "data/unbind.h"
#include "output/json.h"
#include "pack/load.h"

static void print_rules(const fs_rules *rules, bool is_one_line)
{
    fs_arena arena = {0};
    fs_node document = fs_unbind(fs_rules_layout(), rules, FS_EVERY_FIELD, &arena);
    json_t *value = fs_json_of_node(&document);
    json_dumpf(value, stdout, is_one_line ? JSON_COMPACT : JSON_INDENT(2));
    putchar('\n');
    json_decref(value);
    fs_arena_free(&arena);
}

int fs_cli_config_show(int argc, char **argv)
{
    fs_strings settings = {0};
    bool is_json = false;
    const fs_option options[] = {fs_option_set(&settings), fs_option_json(&is_json), {0}};
    const fs_usage usage = {
        .command = "config show",
        .arguments = "PACK",
        .summary =
            "Checks a pack and prints every field of it, after `extends` and --set. The output is\n"
            "itself a pack. PACK is a built-in name, a file or a folder.",
        .example = "formshift config show arena --set switch.windup_ms=200",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    fs_pack pack;
    fs_error error;
    bool ok = fs_pack_load(fs_options_parse(&usage, argc, argv).items[0], &pack, &error) &&
              fs_pack_apply_settings(&pack, settings.items, settings.count, &error);
    if (ok) {
        fs_warn_about(&pack);
        print_rules(&pack.revision->rules, is_json);
    }
    fs_revision_destroy(pack.revision);
    return ok ? FS_EXIT_OK : fs_exit_with(&error);
}
