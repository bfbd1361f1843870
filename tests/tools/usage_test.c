/* Help, and what the program says to a wrong command line. */
#include <stdlib.h>

#include "cli/options.h"
#include "support/program.h"

TEST(every_command_in_the_overview_has_help_with_an_example)
{
    char *line = strstr(program_exited(program_run("--help"), 0)->out, "\n\n  ");
    ck_assert_ptr_nonnull(line);
    int count = 0;
    for (line += 2; line[0] == ' '; line = strchr(line, '\n') + 1, count++) {
        char command[64];
        snprintf(command, sizeof command, "formshift %.*s",
                 (int)(strstr(line + 2, "  ") - line - 2), line + 2);
        program *help = program_exited(program_run("%s --help", strchr(command, ' ')), 0);
        const char *example = strstr(help->out, "\nExample:\n");
        ck_assert_msg(example, "%s has no example", command);
        assert_contains(example, command);
        ck_assert_str_eq(help->err, "");
    }
    ck_assert_int_ge(count, 10);
}

TEST(no_command_is_exit_2_with_the_overview_on_stderr)
{
    program *bare = program_exited(program_run("%s", ""), 2);
    assert_contains(bare->err, "serve");
    ck_assert_str_eq(bare->out, "");
    assert_contains(program_exited(program_run("replay"), 2)->err, "replay verify");
    assert_contains(program_exited(program_run("--version"), 0)->out, "formshift ");
}

/* Each of these could do nothing even if its mistake went unnoticed. */
#define SERVE "serve --port 0 --db missing/test.db "
#define BOTS "bots --workload missing.yaml "

static const char *const mistakes[][2] = {
    {"fly", "unknown command \"fly\""},
    {"replay fly", "formshift replay --help"},
    {"run", "expected SCENARIO"},
    {"run a b", "did not expect \"b\""},
    {"run a --fast", "unknown flag --fast; expected one of --help, --pack"},
    {"run a -x", "unknown flag -x"},
    {"run a --jso", "unknown flag --jso"},
    {"run a --ticks", "--ticks: expected a whole number"},
    {"run a --ticks=-1", "--ticks: expected a whole number from 0"},
    {"run a --ticks 1e3", "--ticks: expected a whole number from 0"},
    {"run a --seed 18446744073709551616", "--seed: expected a whole number from 0"},
    {"run a --record --json", "--record: expected FILE"},
    {"run a --json=maybe", "--json: expected true or false"},
    {"run -- --json", "--json: No such file"},
    {"replay verify", "expected a FILE, or --db"},
    {"replay export 3f", "expected ID FILE"},
    {SERVE "--port 65536", "--port: expected a whole number from 0 to 65535"},
    {SERVE "--tick-hz 241", "--tick-hz: expected a whole number from 10 to 240"},
    {BOTS "--clients 0", "--clients: expected a whole number from 1"},
    {BOTS "--connect localhost", "--connect: expected HOST:PORT"},
    {BOTS "--connect :80", "--connect: expected HOST:PORT"},
    {BOTS "--connect localhost:http", "--connect: the port: expected a whole number"},
};

TEST_EACH(a_mistake_is_one_line_that_says_what_was_expected, i, FS_COUNT(mistakes))
{
    assert_refused(program_run("%s", mistakes[i][0]), mistakes[i][1]);
}

TEST(an_ipv6_address_loses_its_brackets)
{
    fs_address address;
    const fs_option options[] = {fs_option_connect(&address), {0}};
    char *argv[] = {"test", "--connect=[::1]:81", NULL};
    fs_options_parse(&(fs_usage){.command = "test", .options = options}, 2, argv);
    ck_assert_str_eq(address.host, "::1");
    ck_assert_int_eq(address.port, 81);
}

TEST(the_url_that_kubernetes_puts_in_formshift_port_is_ignored)
{
    int32_t port = 5;
    const fs_option options[] = {{"port", "PORT", "", .number = &port, .max = 65535}, {0}};
    char *argv[] = {"test", NULL};
    setenv("FORMSHIFT_PORT", "tcp://192.0.2.1:7777", 1);
    fs_options_parse(&(fs_usage){.command = "test", .options = options, .reads_environment = true},
                     1, argv);
    ck_assert_int_eq(port, 5);
}

TEST(config_show_prints_the_resolved_rules_as_a_pack)
{
    program *show = program_run("config show arena --set player.hp=7 --json");
    json_t *rules = program_json(show);
    ck_assert_int_eq(object_int(json_object_get(only_like(rules, "{}"), "player"), "hp"), 7);
    scratch_write("shown.json", show->out);
    assert_same_objects(program_json(program_run("config show shown.json --json")), rules);
}
