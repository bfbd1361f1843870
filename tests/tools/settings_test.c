/* Each command that takes --set warns of a row that looks misspelt. */
#include "support/program.h"

#define TYPO "--set skills.blood_blot.damage=3"
#define GUESS                                                                                      \
    "skills.blood_blot: this is a new row, which no rule names; did you mean \"blood_bolt\"?"

static const char *const commands[] = {"run scenario --ticks 1", "config show arena",
                                       "config check arena", "config import arena --db test.db"};

TEST_EACH(a_command_goes_on_with_a_warning, i, FS_COUNT(commands))
{
    scratch_write("scenario", "0 ann spawn\n");
    program_await(program_exited(program_run("%s " TYPO, commands[i]), 0), GUESS);
}

TEST(a_server_and_the_demo_warn_as_they_start)
{
    program *server = program_serve(TYPO);
    assert_contains(program_end(server, SIGINT)->err, GUESS);
    program *demo = program_start("demo --port 0 " TYPO);
    program_await(demo, GUESS);
    program_exited(program_end(demo, SIGINT), 0);
}

TEST(a_server_warns_when_a_new_revision_lacks_the_row_that_it_sets)
{
    scratch_write("game.yaml", "extends: arena\nskills: {blood_blot: {}}\n");
    program *server = program_serve("--pack game.yaml " TYPO);
    ck_assert_ptr_null(strstr(server->err, GUESS));
    program_exited(program_run("config import arena --name game --db test.db"), 0);
    program_await(server, GUESS);
    program_exited(program_end(server, SIGINT), 0);
}
