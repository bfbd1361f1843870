/* Removing matches, and `replay prune`. */
#include <sys/stat.h>
#include <unistd.h>

#include "db/database.h"
#include "store/pruning.h"
#include "support/program.h"

#define ROOMS "SELECT room FROM matches ORDER BY number"
#define DAYS_AGO(days) "strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-" #days " days')"

static fs_error error;
static const fs_pack *pack;

/* Their ids start with 61, 62 and 63. */
static void store_a_b_c(void)
{
    pack = catalog_of((fs_catalog_def){0})->packs;
    match_store(pack, "a");
    match_store(pack, "b");
    match_store(pack, "c");
}

static void lengthen_c(void)
{
    sql("WITH RECURSIVE more (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM more WHERE n < 1099)"
        " INSERT INTO records SELECT 3, n, randomblob(1000) FROM more");
}

static void remove_without_sweeping(fs_store *store, const char *id)
{
    fs_pruning_batch batch;
    ck_assert(fs_pruning_find_id(store, id, &batch, &error) && batch.count == 1);
    ck_assert_msg(fs_pruning_remove(store, &batch, &error), "%s", error.message);
}

static off_t database_bytes(void)
{
    struct stat status;
    ck_assert_int_eq(stat(database_path(), &status), 0);
    return status.st_size;
}

TEST(age_counts_from_the_last_write_and_a_dry_run_removes_nothing)
{
    store_a_b_c();
    ck_assert_str_eq(sql("SELECT DISTINCT started_at FROM matches"), "1970-01-01T00:00:00Z");
    sql("UPDATE matches SET written_at = " DAYS_AGO(
        7.01) " WHERE room = 'a';"
              "UPDATE matches SET written_at = " DAYS_AGO(6.99) " WHERE room = 'b'");
    json_t *listed =
        program_json(program_run("replay prune --db test.db --keep-days 7 --dry-run --json"));
    only_like(listed, "{'room':'a','ticks':20,'removed':false}");
    ck_assert_str_eq(sql(ROOMS), "a;b;c");

    listed = program_json(program_run("replay prune --db test.db --keep-days 7 --json"));
    ck_assert_str_eq(objects_column(listed, "room"), "a");
    ck_assert_str_eq(sql("SELECT DISTINCT match_number FROM records"), "2;3");
    expect_stored("b", "match", 20);
}

TEST(many_matches_of_one_second_all_go_and_the_rules_stay)
{
    store_a_b_c();
    sql("WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < 297)"
        " INSERT INTO matches (id, room, pack, map, revision_hash, started_at, tick_hz, ended)"
        " SELECT n, '', '', '', '', '', 60, 1 FROM more");
    program *run = program_run("replay prune --db test.db --keep-days 0 --dry-run --json");
    ck_assert_uint_eq(json_array_size(program_json(run)), 300);
    run = program_run("replay prune --db test.db --keep-days 0 --json");
    ck_assert_uint_eq(count_like(program_json(run), "{'removed':true}"), 300);
    ck_assert_str_eq(sql(ROOMS "; SELECT * FROM records; SELECT * FROM removed_matches"), "");
    ck_assert_str_eq(sql("SELECT count(*) FROM revisions; SELECT count(*) FROM history"), "1;1");
}

TEST(an_open_match_or_one_that_waits_for_export_is_kept)
{
    store_a_b_c();
    sql("UPDATE last_server SET exports = 1; UPDATE matches SET ended = 0 WHERE room = 'a';"
        "UPDATE matches SET exported = 1 WHERE room = 'c'");
    program *run = program_exited(program_run("replay prune 61 62 --db test.db"), 1);
    assert_contains(run->err, "it is open");
    assert_contains(run->err, "it waits for");
    run = program_exited(program_run("replay prune --keep-days 0 --db test.db"), 0);
    assert_contains(run->err, "--export-dir: 1");
    ck_assert_str_eq(sql(ROOMS), "a;b");
    expect_stored("a", "match", 20);
}

TEST(a_match_that_comes_to_be_held_after_it_was_found_is_kept)
{
    store_a_b_c();
    fs_store *store = database_open(FS_STORE_CHANGE);
    fs_pruning_batch batch = {0};
    ck_assert(fs_pruning_find_old(store, 0, &batch, &error));
    sql("UPDATE matches SET ended = 0 WHERE room = 'b'");
    ck_assert(fs_pruning_remove(store, &batch, &error));
    fs_store_close(store);
    ck_assert_int_eq(batch.matches[1].hold, FS_HOLD_OPEN);
    ck_assert_str_eq(sql(ROOMS), "b");
}

TEST(a_prune_cut_short_shows_no_half_match_and_the_next_gives_the_space_back)
{
    store_a_b_c();
    off_t bytes_before = database_bytes();
    lengthen_c();
    fs_store *store = database_open(FS_STORE_CHANGE);
    remove_without_sweeping(store, "63");
    bool is_done;
    ck_assert(fs_pruning_sweep(store, &is_done, &error) && !is_done);
    fs_store_close(store);
    ck_assert_str_eq(sql("SELECT count(*) > 500 FROM records WHERE match_number = 3"), "1");

    /* The removed match had the highest number, which SQLite would give out again. */
    match_store(pack, "d");
    json_t *verdicts = program_json(program_run("replay verify --db test.db --json"));
    ck_assert_uint_eq(json_array_size(verdicts), 3);
    ck_assert_int_gt(database_bytes(), bytes_before + 500000);
    program_exited(program_run("replay prune --db test.db --keep-days 1"), 0);
    ck_assert_int_lt(database_bytes(), bytes_before + 50000);
    expect_stored("d", "match", 20);
    ck_assert_str_eq(sql("PRAGMA integrity_check"), "ok");
}

static fs_match_cursor *open_a(fs_store *store)
{
    return fs_match_cursor_open(
        store, &(fs_stored_match){.number = 1, .revision = fs_text_of(pack->revision->hash)});
}

TEST(a_reader_gets_all_of_a_match_that_is_being_removed_or_an_error)
{
    store_a_b_c();
    fs_store *store = database_open(FS_STORE_READ);
    fs_match_cursor *cursor = open_a(store);
    program_exited(program_run("replay prune 61 --db test.db"), 0);
    ck_assert_int_eq(fs_replay_verify(fs_match_cursor_source(cursor), NULL, NULL).verdict,
                     FS_VERDICT_MATCH);
    ck_assert(fs_match_cursor_close(cursor, &error));
    ck_assert(!fs_match_cursor_close(open_a(store), &error));
    assert_contains(error.message, "has just been removed");
    fs_store_close(store);
}

static const char *const mistakes[][2] = {
    {"", "expected either --keep-days N or"},
    {"61 --keep-days 1", "expected either --keep-days N or"},
    {"--keep-days=-1", "--keep-days: expected a whole number from 0"},
    {"61 6", "more than one match"},
    {"61 ff", "no match has an id"},
    {"--keep-days 0 --db missing.db", "missing.db"},
    {"--keep-days 0 --db empty.db", "it is empty"},
};

TEST(a_mistake_removes_nothing_and_makes_no_database)
{
    store_a_b_c();
    scratch_write("empty.db", "");
    for (size_t i = 0; i < FS_COUNT(mistakes); i++)
        assert_refused(program_run("replay prune --db test.db %s", mistakes[i][0]), mistakes[i][1]);
    ck_assert_str_eq(sql(ROOMS), "a;b;c");
    ck_assert_int_ne(access(scratch_path("missing.db"), F_OK), 0);
    ck_assert_int_ne(access(scratch_path("missing.db-lock"), F_OK), 0);
}
