/* formshift config init */
#include "cli/commands.h"
#include "output/json.h"
#include "pack/load.h"
#include "pack/starter.h"

static void print_json(const char *folder)
{
    json_t *files = json_array();
    for (const fs_starter_file *file = fs_starter_files; file->name; file++)
        json_array_append_new(files, json_string(file->name));
    fs_json_print_line(
        json_pack("{so so}", "folder", fs_json_text(fs_text_of(folder)), "files", files), stdout);
}

static void print_next_steps(const char *folder)
{
    fs_error pack;
    fs_error_set(&pack, "%s%s", fs_pack_is_built_in(folder) ? "./" : "", folder);
    printf("Wrote a starter pack in %s:", pack.message);
    for (const fs_starter_file *file = fs_starter_files; file->name; file++)
        printf(" %s", file->name);
    printf("\nTry it:\n  formshift config check %s\n", pack.message);
    printf("  formshift run %s/" FS_STARTER_SCENARIO " --pack %s\n", pack.message, pack.message);
}

int fs_cli_config_init(int argc, char **argv)
{
    bool is_json = false;
    const fs_option options[] = {fs_option_json(&is_json), {0}};
    const fs_usage usage = {
        .command = "config init",
        .arguments = "[DIR]",
        .summary =
            "Writes a starter pack, and a scenario to try it with, in DIR or else in mypack.\n"
            "It never replaces a file.",
        .example = "formshift config init mypack",
        .options = options,
        .arguments_max = 1,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    const char *folder = arguments.count ? arguments.items[0] : "mypack";
    fs_error error;
    if (!fs_starter_write(folder, &error))
        return fs_exit_with(&error);
    (is_json ? print_json : print_next_steps)(folder);
    return FS_EXIT_OK;
}
