/* formshift config schema */
#include "cli/commands.h"
#include "output/pack_schema.h"

int fs_cli_config_schema(int argc, char **argv)
{
    bool is_json = false;
    const fs_option options[] = {fs_option_json(&is_json), {0}};
    const fs_usage usage = {
        .command = "config schema",
        .summary = "Prints a JSON Schema (2020-12) of a pack's YAML and JSON files, with which an\n"
                   "editor can complete and explain their fields.",
        .example = "formshift config schema > formshift.schema.json",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    json_t *schema = fs_pack_schema();
    json_dumpf(schema, stdout, is_json ? JSON_COMPACT : JSON_INDENT(2));
    putchar('\n');
    json_decref(schema);
    return FS_EXIT_OK;
}
