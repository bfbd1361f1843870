/* formshift reference */
#include "output/reference.h"

#include "cli/commands.h"
#include "output/json.h"
#include "output/reference_json.h"

int fs_cli_reference(int argc, char **argv)
{
    bool is_json = false;
    const fs_usage usage = {
        .command = "reference",
        .summary = "Prints every command, event, message, error code and rule field, as Markdown.\n"
                   "With --json it prints them for code generators.",
        .example = "formshift reference | less",
        .options = (const fs_option[]){fs_option_json(&is_json), {0}},
    };
    fs_options_parse(&usage, argc, argv);
    if (is_json)
        fs_json_print_line(fs_reference_json(), stdout);
    else
        fs_reference_print(stdout);
    return FS_EXIT_OK;
}
