/* A command's flags, parsed and explained from one table. */
#ifndef FS_CLI_OPTIONS_H
#define FS_CLI_OPTIONS_H

#include "pack/load.h"
#include "pack/settings.h"

enum { FS_EXIT_OK = 0, FS_EXIT_WRONG = 1, FS_EXIT_USAGE = 2 };
enum { FS_REPEATS_MAX = 256 };

typedef struct fs_strings {
    const char *items[FS_REPEATS_MAX];
    size_t count;
} fs_strings;

typedef struct fs_address {
    char host[256];
    int32_t port;
} fs_address;

/* Set one target. What it holds beforehand is the default. */
typedef struct fs_option {
    const char *name;
    const char *value_name;
    const char *help;
    bool *flag;
    int32_t *number;
    int32_t min;
    int32_t max;
    const char *const *choices; /* With these, `number` is the index of the one that is named. */
    uint64_t *bits;
    const char **text;
    fs_strings *repeated;
    fs_address *address;
} fs_option;

typedef struct fs_usage {
    const char *command;
    const char *arguments;
    const char *summary;
    const char *example;
    const fs_option *options; /* Ends with a NULL name. */
    int arguments_min;
    int arguments_max;
    bool reads_environment; /* --tick-hz may come from FORMSHIFT_TICK_HZ, and so on. */
} fs_usage;

/* What is left once the flags are taken out. */
typedef struct fs_arguments {
    char **items;
    int count;
} fs_arguments;

/* Exits after --help, or a mistake. argv[0] is the command's name. */
fs_arguments fs_options_parse(const fs_usage *usage, int argc, char **argv);
_Noreturn void fs_usage_fail(const fs_usage *usage, const char *message);

/* Logs the error, and returns FS_EXIT_USAGE. */
int fs_exit_with(const fs_error *error);

/* Logs what is doubtful in the pack. */
void fs_warn_about(const fs_pack *pack);
void fs_warn_about_settings(const fs_settings_doubt *doubt);

/* Flags that several commands have. */
fs_option fs_option_json(bool *is_json);
fs_option fs_option_set(fs_strings *settings);
fs_option fs_option_stored_pack(const char **name);
/* It sets the default too. */
fs_option fs_option_rules_version(int32_t *version);
fs_option fs_option_connect(fs_address *address);

#endif
