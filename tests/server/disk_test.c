/* `formshift serve` as a process, and its database's file. */
#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/loopback.h"
#include "support/program.h"

TEST(a_second_server_is_refused_by_whatever_path_it_names_the_database)
{
    program *server = program_serve("");
    scratch_write("folder/file", "");
    ck_assert_int_eq(symlink("../test.db", scratch_path("folder/link.db")), 0);
    ck_assert_int_eq(symlink(".", scratch_path("here")), 0);
    const char *const paths[] = {"folder/link.db", "here/test.db", "folder/../test.db",
                                 scratch_path("test.db")};
    program *rivals[FS_COUNT(paths)];
    for (size_t i = 0; i < FS_COUNT(paths); i++)
        rivals[i] = program_start("serve --port 0 --db %s", paths[i]);
    for (size_t i = 0; i < FS_COUNT(paths); i++)
        assert_refused(program_wait(rivals[i]), "another server is using it");
    program_exited(program_end(server, SIGINT), 0);
}

TEST(play_goes_on_past_a_limit_on_file_size)
{
    /* Enough WAL for starting and the first commit or two. */
    enum { FILE_BYTES_MAX = 160 * 1024 };
    program_exited(program_end(program_serve(""), SIGINT), 0);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){FILE_BYTES_MAX, limit.rlim_max});
    program *server = program_serve("");
    setrlimit(RLIMIT_FSIZE, &limit);
    const char *const joins[] = {"{'op':'join','protocol':1,'room':'before'}",
                                 "{'op':'join','protocol':1,'room':'after'}"};
    for (size_t i = 0; i < FS_COUNT(joins); i++) {
        int socket = loopback_connect(server->port);
        loopback_say(socket, joins[i]);
        loopback_await(socket, "welcome");
        program_await(server, "cannot write the journal");
    }
    assert_contains(program_exited(program_end(server, SIGINT), 1)->err,
                    "the last records could not be written");
    program *verify = program_exited(program_run("replay verify --db test.db --json"), 1);
    only_like(objects_of_lines(verify->out), "{'room':'before','verdict':'incomplete'}");
}

TEST(a_later_server_does_not_mend_a_gap)
{
    program *server = program_serve("");
    int socket = loopback_connect(server->port);
    loopback_say(socket, "{'op':'join','protocol':1,'room':'den'}");
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(scratch_path("test.db"), &db), SQLITE_OK);
    for (int rounds = 0; sqlite3_total_changes(db) == 0; keep_waiting(&rounds, "three records"))
        sqlite3_exec(
            db, "DELETE FROM records WHERE sequence = 1 AND (SELECT count(*) FROM records) > 2",
            NULL, NULL, NULL);
    sqlite3_close(db);
    program_end(server, SIGKILL);
    server = program_exited(program_end(program_serve("--export-dir out"), SIGINT), 0);
    assert_contains(server->err, "cannot be recovered");
    json_t *verdicts = objects_of_lines(program_run("replay verify --db test.db --json")->out);
    const char *id = object_text(only_like(verdicts, "{'verdict':'incomplete'}"), "id");
    assert_contains(program_run("replay verify out/%s.fsr", id)->out, "incomplete");
}
