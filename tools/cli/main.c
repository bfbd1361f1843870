/* Finds the command that the first words name. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "io/log.h"

typedef struct command {
    const char *group; /* NULL for a command of one word. */
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} command;

static const command commands[] = {
    {NULL, "demo", fs_cli_demo, "fight bots in the browser, then verify the recording"},
    {NULL, "serve", fs_cli_serve, "run the server"},
    {NULL, "run", fs_cli_run, "run a scenario with no network, or type one"},
    {NULL, "bots", fs_cli_bots, "load-test a server"},
    {NULL, "watch", fs_cli_watch, "print a live room's events"},
    {"replay", "verify", fs_cli_replay_verify, "run matches again, and judge them"},
    {"replay", "list", fs_cli_replay_list, "list the matches in a database"},
    {"replay", "export", fs_cli_replay_export, "write a match to a file"},
    {"replay", "prune", fs_cli_replay_prune, "remove old matches from a database"},
    {"replay", "events", fs_cli_replay_events, "print a match's events"},
    {"replay", "state", fs_cli_replay_state, "print a match's state at one tick"},
    {"replay", "diff", fs_cli_replay_diff, "find the first tick at which two matches differ"},
    {"replay", "whatif", fs_cli_replay_whatif, "run matches again under other rules"},
    {"replay", "explain", fs_cli_replay_explain, "say why an attack missed or a switch failed"},
    {"replay", "view", fs_cli_replay_view, "play a match in the browser"},
    {"config", "init", fs_cli_config_init, "write a starter pack"},
    {"config", "schema", fs_cli_config_schema, "print a JSON Schema of packs, for editors"},
    {"config", "check", fs_cli_config_check, "list a pack's errors and warnings"},
    {"config", "show", fs_cli_config_show, "print a pack's resolved rules"},
    {"config", "import", fs_cli_config_import, "store a pack as a new revision"},
    {"config", "log", fs_cli_config_log, "list a database's revisions"},
    {"config", "diff", fs_cli_config_diff, "compare two revisions or packs, field by field"},
    {"config", "export", fs_cli_config_export, "write rules as a pack folder"},
    {"config", "rollback", fs_cli_config_rollback, "give a pack an earlier revision"},
    {"db", "backup", fs_cli_db_backup, "copy a database, even while it is served"},
    {"model", "inspect", fs_cli_model_inspect, "print a glTF file's clips, hooks and bounds"},
    {NULL, "ticket", fs_cli_ticket, "sign a join ticket"},
    {NULL, "reference", fs_cli_reference, "print every command, event and rule field"},
    {NULL, "--version", fs_cli_version, "print the versions of the program and its formats"},
};

static bool is(const char *word, const char *wanted)
{
    return word && wanted && strcmp(word, wanted) == 0;
}

static void print_overview(const char *group, FILE *out)
{
    fputs("formshift is a deterministic combat server.\n\nUsage: formshift COMMAND [flags]\n\n",
          out);
    for (const command *next = commands; next < commands + FS_COUNT(commands); next++) {
        char name[32];
        snprintf(name, sizeof name, "%s%s%s", next->group ? next->group : "",
                 next->group ? " " : "", next->name);
        if (!group || is(group, next->group))
            fprintf(out, "  %-17s%s\n", name, next->summary);
    }
    fputs("\nEach command has --help. Exit status: 0 fine, 1 the thing checked is wrong,\n"
          "2 bad usage or unreadable input.\n\nExample:\n  formshift ",
          out);
    fputs(!group                ? "demo --seconds 10\n"
          : is(group, "replay") ? "replay list --db formshift.db\n"
          : is(group, "db")     ? "db backup monday.db --db formshift.db\n"
          : is(group, "model")  ? "model inspect fox.glb\n"
                                : "config show arena\n",
          out);
}

static int dispatch(int argc, char **argv)
{
    const char *group = NULL;
    for (const command *next = commands; next < commands + FS_COUNT(commands); next++)
        if (is(argv[1], next->group))
            group = next->group;
    int skipped = group ? 2 : 1;
    const char *word = argv[skipped];
    for (const command *next = commands; next < commands + FS_COUNT(commands); next++)
        if ((group ? is(group, next->group) : !next->group) && is(word, next->name))
            return next->run(argc - skipped, argv + skipped);

    bool wants_help = is(word, "--help") || is(word, "-h") || is(word, "help");
    if (word && !wants_help)
        fs_log_error("unknown command \"%.80s\" (see `formshift %s%s--help`)", word,
                     group ? group : "", group ? " " : "");
    else
        print_overview(group, wants_help ? stdout : stderr);
    return wants_help ? FS_EXIT_OK : FS_EXIT_USAGE;
}

int main(int argc, char **argv)
{
    /* A write past `ulimit -f` then fails as on a full disk, instead of killing the program. */
    signal(SIGXFSZ, SIG_IGN);
    int status = argc > 0 ? dispatch(argc, argv) : FS_EXIT_USAGE;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fs_log_error("cannot write the output: %s", strerror(errno));
    return FS_EXIT_USAGE;
}
