/* formshift reference */
#include "output/reference.h"

#include "cli/commands.h"

int fs_cli_reference(int argc, char **argv)
{
    const fs_usage usage = {
        .command = "reference",
        .summary = "Prints every command, event, message, error code and rule field, as Markdown.",
        .example = "formshift reference | less",
        .options = (const fs_option[]){{0}},
    };
    fs_options_parse(&usage, argc, argv);
    fs_reference_print(stdout);
    return FS_EXIT_OK;
}
