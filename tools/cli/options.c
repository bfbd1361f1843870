#include "cli/options.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/log.h"
#include "pack/warnings.h"
#include "rules/versions.h"
#include "schema/field.h"

enum { OPTIONS_MAX = 48, FIRST_OPTION_CODE = 256, PLAIN_ARGUMENT = 1, HELP_COLUMN = 24 };

int fs_exit_with(const fs_error *error)
{
    fs_log_error("%s", error->message);
    return FS_EXIT_USAGE;
}

void fs_warn_about(const fs_pack *pack)
{
    fs_error warning;
    if (fs_pack_warning(pack, &warning))
        fs_log_warning("%s", warning.message);
}

void fs_warn_about_settings(const fs_settings_doubt *doubt)
{
    if (doubt->words.message[0])
        fs_log_warning("%s", doubt->words.message);
}

_Noreturn void fs_usage_fail(const fs_usage *usage, const char *message)
{
    fs_log_error("%s (see `formshift %s --help`)", message, usage->command);
    exit(FS_EXIT_USAGE);
}

fs_option fs_option_json(bool *is_json)
{
    return (fs_option){.name = "json", .help = "print JSON, one object a line", .flag = is_json};
}

fs_option fs_option_set(fs_strings *settings)
{
    return (fs_option){"set", "KEY=VALUE", "change one rule of the pack; may repeat",
                       .repeated = settings};
}

fs_option fs_option_rules_version(int32_t *version)
{
    *version = FS_RULES_VERSION;
    return (fs_option){"rules-version",
                       "N",
                       "play as this version of the simulation does, and not the newest",
                       .number = version,
                       .min = 1,
                       .max = FS_RULES_VERSION};
}

fs_option fs_option_stored_pack(const char **name)
{
    return (fs_option){"pack", "NAME", "the stored pack (default: the one that changed last)",
                       .text = name};
}

fs_option fs_option_connect(fs_address *address)
{
    *address = (fs_address){"127.0.0.1", 7777};
    return (fs_option){"connect", "HOST:PORT", "the server", .address = address};
}

static void print_option(const fs_option *option)
{
    int width = printf("  --%s %s", option->name, option->flag ? "" : option->value_name);
    printf("%*s %s", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
    if (option->choices)
        printf(" (default %s)", option->choices[*option->number]);
    else if (option->number && *option->number >= option->min)
        printf(" (default %" PRId32 ")", *option->number);
    else if (option->bits)
        printf(" (default %" PRIu64 ")", *option->bits);
    else if (option->text && *option->text)
        printf(" (default %s)", *option->text);
    else if (option->address)
        printf(" (default %s:%" PRId32 ")", option->address->host, option->address->port);
    putchar('\n');
}

static _Noreturn void print_help(const fs_usage *usage)
{
    printf("Usage: formshift %s%s%s%s\n\n%s\n", usage->command, usage->arguments ? " " : "",
           usage->arguments ? usage->arguments : "", usage->options->name ? " [flags]" : "",
           usage->summary);
    if (usage->options->name)
        puts("\nFlags:");
    for (const fs_option *option = usage->options; option->name; option++)
        print_option(option);
    if (usage->reads_environment)
        puts("\nEach flag may come from a variable instead, such as FORMSHIFT_PORT or\n"
             "FORMSHIFT_TICK_HZ. In one, put `;` between the values of a flag that may repeat.");
    printf("\nExample:\n  %s\n", usage->example);
    exit(FS_EXIT_OK);
}

static bool parse_address(const char *value, fs_address *address, fs_error *error)
{
    static const fs_field port = {.type = FS_FIELD_INT, .min = 1, .max = 65535};
    const char *colon = strrchr(value, ':');
    fs_text host = {value, colon ? (size_t)(colon - value) : 0};
    if (host.size >= 2 && value[0] == '[' && colon[-1] == ']')
        host = (fs_text){value + 1, host.size - 2};
    if (host.size == 0 || host.size >= sizeof address->host)
        return fs_fail(error, "expected HOST:PORT, such as 127.0.0.1:7777; got \"%s\"", value);
    snprintf(address->host, sizeof address->host, "%.*s", FS_TEXT_ARGS(host));
    return fs_field_set_text(&port, &address->port, fs_text_of(colon + 1), error) ||
           fs_fail_in(error, "the port: ");
}

static bool set_value(const fs_option *option, const char *value, fs_error *error)
{
    if (option->flag) {
        int32_t is_on = 0;
        bool ok =
            fs_field_set_text(&(fs_field){.type = FS_FIELD_BOOL}, &is_on, fs_text_of(value), error);
        *option->flag = is_on;
        return ok;
    }
    if (option->number) {
        fs_field range = {.type = option->choices ? FS_FIELD_ENUM : FS_FIELD_INT,
                          .min = option->min,
                          .max = option->max,
                          .choices = option->choices};
        return fs_field_set_text(&range, option->number, fs_text_of(value), error);
    }
    if (option->bits)
        return fs_text_to_bits(fs_text_of(value), option->bits) ||
               fs_fail(error, "expected a whole number from 0 to %" PRIu64 ", got \"%s\"",
                       UINT64_MAX, value);
    if (option->address)
        return parse_address(value, option->address, error);
    if (value[0] == '\0' || strncmp(value, "--", 2) == 0)
        return fs_fail(error, "expected %s, got \"%s\"", option->value_name, value);
    assert(option->text || option->repeated);
    if (option->text)
        *option->text = value;
    else if (option->repeated->count == FS_REPEATS_MAX)
        return fs_fail(error, "given more than %d times", FS_REPEATS_MAX);
    else
        option->repeated->items[option->repeated->count++] = value;
    return true;
}

static void set_or_exit(const fs_usage *usage, const fs_option *option, const char *source,
                        const char *value)
{
    fs_error error;
    if (set_value(option, value, &error))
        return;
    fs_error_prepend(&error, "%s%s: ", source ? "" : "--", source ? source : option->name);
    fs_usage_fail(usage, error.message);
}

static void read_variable(const fs_usage *usage, const fs_option *option)
{
    static fs_arena copies; /* The values are used until the program ends. */
    char name[64];
    snprintf(name, sizeof name, "FORMSHIFT_%s", option->name);
    for (char *c = name; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    const char *value = getenv(name);
    /* Kubernetes sets FORMSHIFT_PORT to a URL in every pod beside a service named formshift. */
    if (value && option->number && strncmp(value, "tcp://", strlen("tcp://")) == 0)
        return;
    while (value && value[0]) {
        size_t size = option->repeated ? strcspn(value, ";") : strlen(value);
        set_or_exit(usage, option, name, fs_text_copy(&copies, (fs_text){value, size}).bytes);
        value += size + (value[size] == ';');
    }
}

static _Noreturn void refuse_flag(const fs_usage *usage, const char *word)
{
    fs_error error;
    fs_error_set(&error, "unknown flag %.80s; expected one of --help", word);
    for (const fs_option *option = usage->options; option->name; option++)
        fs_error_append(&error, ", --%s", option->name);
    fs_usage_fail(usage, error.message);
}

static void check_argument_count(const fs_usage *usage, fs_arguments arguments)
{
    fs_error error;
    if (arguments.count < usage->arguments_min)
        fs_error_set(&error, "expected %s", usage->arguments);
    else if (arguments.count > usage->arguments_max)
        fs_error_set(&error, "did not expect \"%.80s\"", arguments.items[usage->arguments_max]);
    else
        return;
    fs_usage_fail(usage, error.message);
}

fs_arguments fs_options_parse(const fs_usage *usage, int argc, char **argv)
{
    struct option table[OPTIONS_MAX + 2] = {{"help", no_argument, NULL, 'h'}};
    bool is_given[OPTIONS_MAX] = {false};
    int option_count = 0;
    for (const fs_option *option = usage->options; option->name; option++, option_count++) {
        assert(option_count < OPTIONS_MAX);
        table[option_count + 1] =
            (struct option){option->name, option->flag ? optional_argument : required_argument,
                            NULL, FIRST_OPTION_CODE + option_count};
    }
    /* Help comes first, while the targets still hold their defaults. */
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            print_help(usage);

    fs_arguments arguments = {.items = argv + 1};
    for (int code, word = 1; (code = getopt_long(argc, argv, "-:", table, NULL)) != -1;
         word = optind) {
        int index = (code == ':' ? optopt : code) - FIRST_OPTION_CODE;
        if (code == PLAIN_ARGUMENT) {
            arguments.items[arguments.count++] = optarg;
            continue;
        }
        /* An abbreviation would stop working when a later release added a similar flag. */
        if (index < 0 || strcspn(argv[word] + 2, "=") != strlen(usage->options[index].name))
            refuse_flag(usage, argv[word]);
        is_given[index] = true;
        set_or_exit(usage, &usage->options[index], NULL,
                    code == ':' ? ""
                    : optarg    ? optarg
                                : "true");
    }
    while (optind < argc)
        arguments.items[arguments.count++] = argv[optind++];
    for (int i = 0; usage->reads_environment && i < option_count; i++)
        if (!is_given[i])
            read_variable(usage, &usage->options[i]);
    check_argument_count(usage, arguments);
    return arguments;
}
