/* formshift config check */
#include "cli/commands.h"
#include "io/log.h"
#include "output/json.h"
#include "pack/check.h"

static void print_problem(const fs_problem *problem, bool is_warning, bool is_json)
{
    if (is_json) {
        fs_json_print_line(json_pack("{ss ss sI ss ss}", "severity",
                                     is_warning ? "warning" : "error", "file", problem->file,
                                     "line", (json_int_t)problem->line, "field", problem->field,
                                     "message", problem->message),
                           stdout);
        return;
    }
    fs_error line;
    fs_problem_describe(problem, is_warning ? "warning: " : "error: ", &line);
    puts(line.message);
}

static void print_in_order(const fs_problems *errors, const fs_problems *warnings, bool is_json)
{
    size_t e = 0;
    size_t w = 0;
    while (e < errors->listed_count || w < warnings->listed_count) {
        bool is_warning = e == errors->listed_count ||
                          (w < warnings->listed_count &&
                           fs_problem_compare_places(&warnings->listed[w], &errors->listed[e]) < 0);
        print_problem(is_warning ? &warnings->listed[w++] : &errors->listed[e++], is_warning,
                      is_json);
    }
}

static void append_count(fs_error *summary, const fs_problems *problems, const char *noun)
{
    fs_error_append(summary, "%zu %s%s", problems->count, noun, problems->count == 1 ? "" : "s");
    if (problems->count > problems->listed_count)
        fs_error_append(summary, " (the first %zu are listed)", problems->listed_count);
}

static void print_summary(const char *source, const fs_problems *errors,
                          const fs_problems *warnings, FILE *out)
{
    fs_error summary;
    fs_error_set(&summary, "%s: ", source);
    append_count(&summary, errors, "error");
    fs_error_append(&summary, ", ");
    append_count(&summary, warnings, "warning");
    if (errors->is_document_partial)
        fs_error_append(&summary, "; names are checked once all of the pack can be read");
    fprintf(out, "%s\n", summary.message);
}

int fs_cli_config_check(int argc, char **argv)
{
    fs_strings settings = {0};
    bool is_json = false;
    fs_check check = {.settings = settings.items, .tick_hz = 60};
    const fs_option options[] = {
        fs_option_set(&settings),
        {"tick-hz", "N", "warn of times between ticks at this rate", .number = &check.tick_hz,
         .min = 1, .max = FS_TICK_HZ_MAX},
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "config check",
        .arguments = "PACK",
        .summary =
            "Lists a pack's errors and warnings, each with its file, line and field. Exits with 1\n"
            "if there is an error. PACK is a built-in name, a file or a folder.",
        .example = "formshift config check mypack --tick-hz 30",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    check.source = fs_options_parse(&usage, argc, argv).items[0];
    check.setting_count = settings.count;
    fs_problems errors = {0};
    fs_problems warnings = {0};
    int status = FS_EXIT_USAGE;
    if (fs_pack_check(&check, &errors, &warnings)) {
        print_in_order(&errors, &warnings, is_json);
        print_summary(check.source, &errors, &warnings, is_json ? stderr : stdout);
        status = errors.count > 0 ? FS_EXIT_WRONG : FS_EXIT_OK;
    } else {
        fs_error reason;
        fs_problem_describe(&errors.listed[0], "", &reason);
        fs_log("%s", reason.message);
    }
    fs_problems_free(&errors);
    fs_problems_free(&warnings);
    return status;
}
