/* formshift db backup */
#include <glob.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/loopback.h"
#include "support/program.h"

static void make_database(void)
{
    program_exited(program_run("config import arena --db test.db"), 0);
}

static struct stat status_of(const char *name)
{
    struct stat status;
    ck_assert_int_eq(stat(scratch_path(name), &status), 0);
    return status;
}

static void expect_no_draft(void)
{
    glob_t found;
    ck_assert_int_eq(glob(scratch_path(".formshift*"), 0, NULL, &found), GLOB_NOMATCH);
}

static void expect_sound(const char *name)
{
    sqlite3 *db;
    sqlite3_stmt *check;
    ck_assert_int_eq(sqlite3_open(scratch_path(name), &db), SQLITE_OK);
    ck_assert_int_eq(sqlite3_prepare_v2(db, "PRAGMA integrity_check", -1, &check, NULL), SQLITE_OK);
    ck_assert_int_eq(sqlite3_step(check), SQLITE_ROW);
    ck_assert_str_eq((const char *)sqlite3_column_text(check, 0), "ok");
    sqlite3_finalize(check);
    sqlite3_close(db);
}

static json_t *welcome_to(const program *server, const char *fields)
{
    fs_error frame;
    fs_error_set(&frame, "{'op':'join','protocol':1,%s}", fields);
    int socket = loopback_connect(server->port);
    loopback_say(socket, frame.message);
    return loopback_await(socket, "welcome");
}

TEST(a_copy_made_under_load_is_sound_and_a_server_carries_on_from_it)
{
    program *server = program_serve("");
    welcome_to(server, "'room':'closed'");
    program_exited(program_end(server, SIGINT), 0);
    server = program_serve("");
    welcome_to(server, "'room':'open'");
    program *bots =
        program_start("bots --connect 127.0.0.1:%d --clients 16 --seconds 60", server->port);
    json_t *backup = NULL;
    for (int rounds = 0; !backup || object_int(backup, "open_matches") < 2;
         keep_waiting(&rounds, "both rooms to be in a copy")) {
        backup =
            only_like(program_json(program_run("db backup copy.db --db test.db --force --json")),
                      "{'file':'copy.db','revisions':1}");
        expect_sound("copy.db");
    }
    program_end(bots, SIGKILL);
    program_exited(program_end(server, SIGINT), 0);
    ck_assert_int_eq(object_int(backup, "matches"), 3);
    ck_assert_int_eq(object_int(backup, "bytes"), status_of("copy.db").st_size);
    ck_assert_uint_eq(status_of("copy.db").st_mode & 0777, 0600);
    expect_no_draft();
    ck_assert_str_eq(
        objects_column(objects_of_lines(program_run("replay verify --db copy.db --json")->out),
                       "verdict"),
        "match incomplete incomplete");

    server = program_listening(program_start("serve --port 0 --db copy.db"));
    program_exited(program_end(server, SIGINT), 0);
    assert_contains(server->err, "recovered from the journal: 2");
    ck_assert_str_eq(
        objects_column(program_json(program_run("replay verify --db copy.db --json")), "verdict"),
        "match match match");
}

static const char *const refusals[][2] = {
    {"taken --db test.db", "taken: it exists"},
    {"test.db --db test.db --force", "the database itself"},
    {"link.db --db test.db --force", "the database itself"},
    {"hard.db --db test.db --force", "the database itself"},
    {"test.db --db link.db --force", "the database itself"},
    {"folder/../test.db-server --db test.db --force", "one of its files"},
    {"test.db-wal --db link.db --force", "one of its files"},
    {"folder --db test.db --force", "expected a file"},
    {"crashed --db test.db", "left crashed-wal behind"},
    {"nowhere/copy.db --db test.db", "nowhere/copy.db: No such file"},
    {"copy.db --db missing.db", "missing.db"},
    {"copy.db --db taken", "not a database"},
    {"--db test.db", "expected FILE"},
};

TEST(nothing_is_written_over_by_mistake)
{
    make_database();
    scratch_write("taken", "precious");
    scratch_write("crashed-wal", "");
    scratch_write("folder/file", "");
    ck_assert_int_eq(symlink("test.db", scratch_path("link.db")), 0);
    ck_assert_int_eq(link(scratch_path("test.db"), scratch_path("hard.db")), 0);
    ino_t database = status_of("test.db").st_ino;
    for (size_t i = 0; i < FS_COUNT(refusals); i++)
        assert_refused(program_run("db backup %s", refusals[i][0]), refusals[i][1]);
    ck_assert_int_eq(status_of("taken").st_size, strlen("precious"));
    ck_assert_uint_eq(status_of("test.db").st_ino, database);
    ck_assert_int_ne(access(scratch_path("copy.db"), F_OK), 0);
    expect_no_draft();
}

TEST(a_copy_that_does_not_fit_leaves_the_last_one_alone)
{
    make_database();
    assert_contains(program_exited(program_run("db backup copy.db --db test.db"), 0)->out,
                    "matches: 0 (0 open), revisions: 1");
    struct stat before = status_of("copy.db");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)before.st_size / 2, limit.rlim_max});
    program *run = program_start("db backup copy.db --db test.db --force");
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_refused(program_wait(run), "copy.db: cannot make it");
    ck_assert_uint_eq(status_of("copy.db").st_ino, before.st_ino);
    expect_sound("copy.db");
    expect_no_draft();
}
