/* `formshift serve` as a process, and its database's file. */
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
    /* Enough for the few pages that starting writes to the WAL, and little more. */
    enum { FILE_BYTES_MAX = 100 * 1024 };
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
    ck_assert_uint_eq(
        count_like(objects_of_lines(program_run("replay verify --db test.db --json")->out),
                   "{'verdict':'corrupt'}"),
        0);
}
