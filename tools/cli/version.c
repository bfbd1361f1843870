/* formshift --version */
#include "cli/commands.h"
#include "output/json.h"
#include "record/record.h"
#include "store/store.h"
#include "wire/frame.h"
#include "world/world.h"

int fs_cli_version(int argc, char **argv)
{
    bool is_json = false;
    const fs_usage usage = {
        .command = "--version",
        .summary = "Prints the program's version, and the newest that it knows of the wire\n"
                   "protocol, the game's rules, the match format and the database.",
        .example = "formshift --version --json",
        .options = (const fs_option[]){fs_option_json(&is_json), {0}},
    };
    fs_options_parse(&usage, argc, argv);
    if (is_json)
        fs_json_print_line(json_pack("{ss si si si si}", "version", FORMSHIFT_VERSION,
                                     "protocol_version", FS_PROTOCOL_VERSION, "rules_version",
                                     FS_RULES_VERSION, "match_version", FS_RECORD_VERSION,
                                     "database_version", FS_STORE_VERSION),
                           stdout);
    else
        printf("formshift %s\nprotocol %d\nrules %d\nmatch %d\ndatabase %d\n", FORMSHIFT_VERSION,
               FS_PROTOCOL_VERSION, FS_RULES_VERSION, FS_RECORD_VERSION, FS_STORE_VERSION);
    return FS_EXIT_OK;
}
