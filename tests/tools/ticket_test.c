/* formshift ticket, and where the program finds its secrets. */
#include "cli/secret.h"
#include "core/secrets.h"
#include "core/ticket.h"
#include "support/jwt.h"
#include "support/program.h"

#define OLD_SECRET "fedcba9876543210fedcba9876543210"
#define TICKET "FORMSHIFT_SECRET=" JWT_SECRET " ticket --room r1 "

static void assert_signs(program *run, const char *claims)
{
    json_t *made = only_like(program_json(run), "{}");
    char expected[1024];
    snprintf(expected, sizeof expected, "{'exp':%lld,%s}",
             (long long)json_integer_value(json_object_get(made, "exp")), claims);
    ck_assert_str_eq(object_text(made, "ticket"),
                     jwt_with("{'alg':'HS256','typ':'JWT'}", expected, JWT_SECRET));
}

TEST(every_claim_has_a_flag)
{
    assert_signs(program_run(TICKET
                             "--json --player u1 --name Ann --pack wuxia --map lair --live no "
                             "--seed 18446744073709551615 --room-size 8 --team 2 --profession mage "
                             "--gender female --model fox --weapon staff --skill dash,stun:2 "
                             "--skill palm=3 --modifier windup_delta_ms=-50 --unlock mist"),
                 "'room':'r1','role':'player','sub':'u1','name':'Ann','pack':'wuxia','map':'lair',"
                 "'live':false,'seed':'18446744073709551615','room_size':8,'loadout':{'team':2,"
                 "'profession':'mage','gender':'female','model':'fox','weapon':'staff',"
                 "'skills':{'dash':1,'stun':2,'palm':3},'modifiers':{'windup_delta_ms':-50},"
                 "'unlocked':['mist']}");
    assert_signs(program_run(TICKET "--json --no-weapon --no-skills"),
                 "'room':'r1','role':'player','loadout':{'weapon':'','skills':{}}");
}

TEST(a_bad_flag_is_refused_with_its_cause)
{
    assert_refused(program_run(TICKET "--team red"), "--team: expected a whole number");
    assert_refused(program_run(TICKET "--seed -1"), "seed: expected the digits");
    assert_refused(program_run(TICKET "--skill dash:high"), "--skill: expected a name");
    assert_refused(program_run(TICKET "--modifier windup_delta_ms"), "--modifier: expected");
    assert_refused(program_run(TICKET "--modifier speed=1"), "one of windup_delta_ms");
    assert_refused(program_run(TICKET "--skill dash --no-skills"), "got both");
}

static const char *const secret_files[] = {
    JWT_SECRET "\n" OLD_SECRET,
    JWT_SECRET "\r" OLD_SECRET "\r",
    "\xEF\xBB\xBF" JWT_SECRET " \r\n\r\n\t" OLD_SECRET "\r\n\r\n",
};

TEST_EACH(a_files_two_lines_are_the_two_secrets, i, FS_COUNT(secret_files))
{
    fs_secret_pair pair;
    fs_error error;
    ck_assert(fs_secret_pair_load(scratch_write("secret.txt", secret_files[i]), &pair, &error));
    ck_assert(fs_secret_pair_has(&pair, fs_text_of(OLD_SECRET)));
    assert_signs(program_run("ticket --room r1 --json --secret-file secret.txt"),
                 "'room':'r1','role':'player'");
}

static const struct {
    const char *text;
    const char *complaint;
} bad_secret_files[] = {
    {"\n", "secret.txt: expected a secret, got nothing"},
    {JWT_SECRET "\r\n0123456789\r\n",
     "secret.txt:2: expected a secret of 32 to 4096 bytes, got 10"},
    {JWT_SECRET "\n" OLD_SECRET "\n" OLD_SECRET, "secret.txt:3: expected at most two"},
    {"# The secret of the production servers\n" JWT_SECRET, "got a comment"},
};

TEST_EACH(a_bad_secret_file_is_refused_and_not_quoted, i, FS_COUNT(bad_secret_files))
{
    scratch_write("secret.txt", bad_secret_files[i].text);
    program *run = program_run("ticket --room r1 --secret-file secret.txt");
    assert_refused(run, bad_secret_files[i].complaint);
    ck_assert_ptr_null(strstr(run->err, "0123456789"));
}

TEST(a_secret_given_as_its_files_name_is_not_quoted)
{
    program *run = program_run("ticket --room r1 --secret-file " JWT_SECRET);
    assert_refused(run, "does not exist");
    ck_assert_ptr_null(strstr(run->err, JWT_SECRET));
}

TEST(the_previous_secret_may_come_from_a_variable_but_not_alone)
{
    assert_refused(program_run("FORMSHIFT_PREVIOUS_SECRET=" OLD_SECRET " serve --port 0"),
                   "expected FORMSHIFT_SECRET too");
    program *server = program_listening(program_start("FORMSHIFT_SECRET=" JWT_SECRET
                                                      " FORMSHIFT_PREVIOUS_SECRET=" OLD_SECRET
                                                      " serve --port 0 --db test.db"));
    program *watcher = program_start(
        "FORMSHIFT_SECRET=" OLD_SECRET " watch --connect 127.0.0.1:%d --room r1", server->port);
    program_await(watcher, "watching the room r1");
    program_exited(program_end(server, SIGINT), 0);
}

TEST(the_bots_of_two_load_tests_do_not_replace_their_namesakes)
{
    scratch_write("secret.txt", JWT_SECRET);
    program *server = program_serve("--secret-file secret.txt");
    program *runs[2];
    for (size_t i = 0; i < FS_COUNT(runs); i++)
        runs[i] = program_start(
            "bots --connect 127.0.0.1:%d --clients 2 --seconds 1 --secret-file secret.txt --json",
            server->port);
    for (size_t i = 0; i < FS_COUNT(runs); i++)
        only_like(program_json(program_wait(runs[i])), "{'joined':2,'errors':0}");
    program_exited(program_end(server, SIGINT), 0);
}
