/* What `serve` does with stored matches: exporting, pruning, and giving up on the damaged. */
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/database.h"
#include "disk/file.h"
#include "support/loopback.h"
#include "support/program.h"

#define ROOMS "SELECT room FROM matches ORDER BY number"

static fs_error error;

static const fs_pack *arena(void)
{
    return catalog_of((fs_catalog_def){0})->packs;
}

static void await_rows(const char *query, const char *rows)
{
    for (int rounds = 0; strcmp(sql(query), rows) != 0;)
        keep_waiting(&rounds, query);
}

static const char *file_of(const char *room)
{
    char text[128];
    snprintf(text, sizeof text, "SELECT 'out/' || id || '.fsr' FROM matches WHERE room = '%s'",
             room);
    return scratch_path(sql(text));
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    size_t count = glob(scratch_path(pattern), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static int join(const program *server, const char *room)
{
    char frame[128];
    snprintf(frame, sizeof frame, "{'op':'join','protocol':1,'room':'%s'}", room);
    int socket = loopback_connect(server->port);
    loopback_say(socket, frame);
    loopback_await(socket, "welcome");
    return socket;
}

static const char *stop(program *server)
{
    return program_exited(program_end(server, SIGINT), 0)->err;
}

static void expect_same_as_replay_export(const char *room)
{
    const char *path = file_of(room);
    program_exited(
        program_run("replay export %.36s by-hand.fsr --db test.db", strrchr(path, '/') + 1), 0);
    fs_buffer served = {0};
    fs_buffer by_hand = {0};
    ck_assert_msg(fs_file_read(path, &served, &error), "%s", error.message);
    ck_assert(fs_file_read(scratch_path("by-hand.fsr"), &by_hand, &error));
    ck_assert_uint_eq(served.size, by_hand.size);
    ck_assert(memcmp(served.data, by_hand.data, served.size) == 0);
    fs_buffer_free(&served);
    fs_buffer_free(&by_hand);
}

TEST(matches_are_exported_as_they_close_and_at_shutdown_and_only_once)
{
    program *server = program_serve("--export-dir out --hold-seconds 0");
    close(join(server, "../early"));
    join(server, "late");
    await_rows("SELECT room FROM matches WHERE exported", "../early");
    expect_same_as_replay_export("../early");
    ck_assert_uint_eq(count_files("out/*"), 1);
    ck_assert_int_eq(rename(file_of("../early"), scratch_path("moved.fsr")), 0);
    stop(server);
    stop(program_serve("--export-dir out"));

    ck_assert_uint_eq(count_files("out/*"), 1);
    ck_assert_uint_eq(count_files("out/.[!.]*"), 0);
    expect_same_as_replay_export("late");
    program_exited(program_run("replay verify moved.fsr %s", file_of("late")), 0);
}

TEST(a_long_match_whose_export_was_cut_short_is_exported_at_the_next_start)
{
    match_store(arena(), "long");
    sql("WITH RECURSIVE more (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM more WHERE n < 400)"
        " INSERT INTO records SELECT 1, n, randomblob(1000) FROM more");
    scratch_write(sql("SELECT 'out/.' || id || '.tmp' FROM matches"), "half");
    stop(program_serve("--export-dir out"));
    expect_same_as_replay_export("long");
    ck_assert_uint_eq(count_files("out/.[!.]*"), 0);
}

TEST(a_failing_export_is_logged_once_holds_up_nothing_and_keeps_its_match)
{
    const fs_pack *pack = arena();
    match_store(pack, "free");
    match_store(pack, "blocked");
    match_store(pack, "also blocked");
    ck_assert_int_eq(mkdir(scratch_path("out"), 0700), 0);
    ck_assert_int_eq(mkdir(file_of("blocked"), 0700), 0);
    ck_assert_int_eq(mkdir(file_of("also blocked"), 0700), 0);
    const char *free_file = file_of("free");

    program *server = program_serve("--export-dir out --keep-days 0");
    await_rows(ROOMS, "blocked;also blocked");
    ck_assert_int_eq(rmdir(file_of("blocked")), 0);
    await_rows(ROOMS, "also blocked");
    const char *log = program_exited(program_end(server, SIGINT), 1)->err;
    assert_contains(log, "exporting has failed");
    ck_assert_ptr_null(strstr(strstr(log, "exporting has failed") + 1, "exporting has failed"));
    assert_contains(log, "wait for the next start");
    ck_assert_uint_eq(count_files("out/.[!.]*"), 0);
    program_exited(program_run("replay verify %s", free_file), 0);
}

TEST(an_edited_id_names_no_file)
{
    match_store(arena(), "den");
    sql("UPDATE matches SET id = '../' || substr(id, 4)");
    program *server = program_serve("--export-dir out");
    assert_contains(program_exited(program_end(server, SIGINT), 1)->err, "is not a match's id");
    ck_assert_uint_eq(count_files("*.fsr"), 0);
}

TEST(the_folder_is_made_with_its_parents_or_refused_at_the_start)
{
    scratch_write("notes.txt", "text");
    assert_refused(program_run("serve --port 0 --db test.db --export-dir notes.txt"),
                   "cannot write to the export folder: notes.txt");
    assert_refused(program_run("serve --port 0 --db test.db --export-dir notes.txt/out"),
                   "notes.txt/out");
    ck_assert_uint_eq(count_files("test.db*"), 0);
    stop(program_serve("--export-dir a/b/c/"));
    ck_assert_uint_eq(count_files("a/b/c"), 1);
}

TEST(a_server_removes_only_old_closed_matches)
{
    const fs_pack *pack = arena();
    match_store(pack, "old");
    match_store(pack, "killed");
    match_store(pack, "new");
    sql("UPDATE matches SET written_at = '2001-01-01T00:00:00Z' WHERE room != 'new';"
        "UPDATE matches SET ended = 0 WHERE room = 'killed';"
        "DELETE FROM records WHERE match_number = 2 AND sequence > 2");
    program *server = program_serve("--keep-days 30");
    await_rows("SELECT DISTINCT match_number FROM records", "2;3");
    assert_contains(stop(server), "recovered from the journal: 1");
    program_exited(program_run("replay prune --keep-days 30 --db test.db"), 0);
    ck_assert_str_eq(sql(ROOMS), "killed;new");
}

/* Its records are then the start, and two of ten ticks. */
static void store_open_match(void)
{
    match_store(arena(), "den");
    sql("UPDATE matches SET ended = 0; DELETE FROM records WHERE sequence > 2");
}

TEST(a_room_renamed_past_the_longest_name_is_still_recovered)
{
    store_open_match();
    sql("UPDATE matches SET room = hex(zeroblob(100))");
    assert_contains(stop(program_serve("")), "recovered from the journal: 1");
}

static const char *const damages[] = {"DELETE FROM records WHERE sequence = 1",
                                      "UPDATE records SET bytes = x'' WHERE sequence = 2"};

TEST_EACH(a_match_that_cannot_be_recovered_is_exported_as_it_is_and_can_be_removed, i,
          FS_COUNT(damages))
{
    store_open_match();
    sql(damages[i]);
    program_exited(program_run("replay prune 64 --db test.db"), 1);
    assert_contains(stop(program_serve("--export-dir out")), "cannot be recovered");
    expect_same_as_replay_export("den");
    program_exited(program_run("replay prune 64 --db test.db"), 0);
    ck_assert_str_eq(sql(ROOMS), "");
    ck_assert_uint_eq(count_files("out/*.fsr"), 1);
}

TEST(a_failed_read_in_recovery_leaves_the_match_for_the_next_start)
{
    store_open_match();
    /* Reading the last record overflows an integer, which SQLite makes an error. */
    sql("ALTER TABLE records RENAME TO kept;"
        "CREATE VIEW records AS SELECT match_number, sequence,"
        " iif(abs(-9223372036854775807 - (sequence = 2)), bytes, NULL) AS bytes FROM kept");
    const char *log = stop(program_serve(""));
    assert_contains(log, "cannot be recovered, because test.db: integer overflow");
    ck_assert_ptr_null(strstr(log, "recovered from the journal"));
    ck_assert_str_eq(sql("SELECT ticks, ended, damaged FROM matches"), "20,0,0");

    sql("DROP VIEW records; ALTER TABLE kept RENAME TO records");
    assert_contains(stop(program_serve("")), "recovered from the journal: 1");
    program_exited(program_run("replay verify --db test.db"), 0);
}
