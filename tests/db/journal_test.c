/* The writing thread. Nothing here is timed: a wait that never ends is caught as a hang. */
#include <fcntl.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "db/database.h"
#include "db/heard.h"
#include "store/journal.h"

enum { ROOMY_BYTES = 1024 * 1024, CRAMPED_BYTES = 2000, FOREVER_MS = 600000 };

static const fs_pack *pack;
static fs_store *store;
static fs_journal *journal;
static fs_journal_writer *writer;
static fs_error error;

static void await_rows(const char *query, const char *rows)
{
    while (strcmp(sql(query), rows) != 0)
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static void start(size_t queue_bytes_max)
{
    pack = catalog_of((fs_catalog_def){0})->packs;
    store = database_open(FS_STORE_WRITE);
    journal = fs_journal_start(&(fs_journal_def){
        .store = store, .queue_bytes_max = queue_bytes_max, .tell = hear, .stall_ms = FOREVER_MS});
    writer = fs_journal_new_writer(journal);
}

static bool stop(void)
{
    bool ok = fs_journal_stop(journal, FOREVER_MS, &error) == FS_ENDING_CLEAN;
    fs_store_close(store);
    return ok;
}

static void add(void *context, const fs_match_record *record)
{
    fs_journal_add(context, record);
}

static fs_match *begin(const char *room)
{
    return match_begin(pack, room, add, writer);
}

/* As another process that imports rules would. Closing the descriptor lets go. */
static int hold_the_write_lock(void)
{
    int lock = open(scratch_path("test.db-lock"), O_RDWR);
    ck_assert(lock >= 0 && flock(lock, LOCK_EX) == 0);
    return lock;
}

static void make_writes_fail(void)
{
    sql("CREATE TRIGGER full BEFORE INSERT ON records WHEN new.sequence > 0"
        " BEGIN SELECT raise(FAIL, 'no room'); END");
}

TEST(interleaved_matches_verify_and_stopping_writes_what_is_left)
{
    start(ROOMY_BYTES);
    fs_match *a = begin("a");
    fs_match *b = begin("b");
    for (int i = 0; i < 20; i++) {
        match_play(a, 30);
        match_play(b, 7);
        fs_journal_commit(writer);
    }
    fs_match_finish(a);
    fs_match_finish(b);
    ck_assert_msg(stop(), "%s", error.message);
    expect_stored("a", "match", 600);
    expect_stored("b", "match", 140);
    ck_assert_str_eq(heard_codes(), "");
}

TEST(a_running_match_can_be_read_up_to_its_last_commit)
{
    start(ROOMY_BYTES);
    fs_match *match = begin("live");
    match_play(match, 30);
    fs_journal_commit(writer);
    match_play(match, 30);
    await_rows("SELECT ticks, ended FROM matches", "30,0");
    expect_stored("live", "incomplete", 30);
    fs_match_finish(match);
    ck_assert(stop());
    expect_stored("live", "match", 60);
}

TEST(a_held_lock_delays_the_writes_and_not_the_caller)
{
    start(ROOMY_BYTES);
    int lock = hold_the_write_lock();
    fs_match *match = begin("den");
    for (int i = 0; i < 100; i++) {
        match_play(match, 3);
        fs_journal_commit(writer);
    }
    fs_match_finish(match);
    ck_assert_str_eq(sql("SELECT count(*) FROM records"), "0");
    close(lock);
    ck_assert_msg(stop(), "%s", error.message);
    expect_stored("den", "match", 300);
}

TEST(a_failing_write_is_rolled_back_and_retried)
{
    start(ROOMY_BYTES);
    make_writes_fail();
    fs_match *match = begin("den");
    match_play(match, 30);
    fs_journal_commit(writer);
    await_heard("journal_failing", 1);
    ck_assert_str_eq(sql("SELECT count(*) FROM matches"), "0");
    match_play(match, 30);
    fs_journal_commit(writer);

    sql("DROP TRIGGER full");
    await_heard("journal_writing", 1);
    fs_match_finish(match);
    ck_assert_msg(stop(), "%s", error.message);
    expect_stored("den", "match", 60);
    ck_assert_str_eq(heard_codes(), "journal_failing journal_writing ");
}

TEST(stopping_while_writes_fail_reports_the_loss)
{
    start(ROOMY_BYTES);
    make_writes_fail();
    fs_match_finish(begin("den"));
    ck_assert(!stop());
    assert_contains(error.message, "could not be written");
    assert_contains(error.message, "no room");
}

TEST(a_full_queue_drops_records_and_the_gap_verifies_as_incomplete)
{
    start(CRAMPED_BYTES);
    int lock = hold_the_write_lock();
    fs_match *match = begin("den");
    match_play(match, 2 * CRAMPED_BYTES / 10); /* At six bytes a tick, this overfills it. */
    for (int i = 0; i < 50; i++) {
        fs_journal_commit(writer);
        match_play(match, 10);
    }
    fs_match_finish(match);
    close(lock);
    ck_assert(!stop());
    /* The last snapshot too. */
    assert_contains(error.message, "51 records were dropped");
    ck_assert_str_eq(heard_codes(), "journal_dropping journal_keeping ");
    ck_assert_str_eq(sql("SELECT ticks, ended FROM matches"), "900,1");
    expect_stored("den", "incomplete", 400);
}

TEST(starts_and_ends_are_bounded_too)
{
    start(CRAMPED_BYTES);
    for (char room[] = "A"; room[0] <= 'z'; room[0]++)
        fs_match_finish(begin(room));
    ck_assert(!stop());
    ck_assert_str_eq(sql("SELECT sum(length(bytes)) BETWEEN 1000 AND 4500 FROM records"), "1");
    ck_assert_str_eq(sql("SELECT min(ended) FROM matches"), "1");
}

TEST(a_match_keeps_its_end_however_full_the_queue_is)
{
    start(CRAMPED_BYTES);
    fs_match *match = begin("den");
    match_play(match, 1500); /* At six bytes a tick, this is more than twice the limit. */
    match_play(match, 10);
    fs_match_finish(match);
    ck_assert(!stop());
    ck_assert_str_eq(sql("SELECT ended FROM matches"), "1");
    expect_stored("den", "incomplete", 1500);
}

enum { ROUNDS = 50 };

static void play_through_own_writer(void *room)
{
    fs_journal_writer *own = fs_journal_new_writer(journal);
    fs_match *match = match_begin(pack, room, add, own);
    for (int i = 0; i < ROUNDS; i++) {
        match_play(match, 2);
        fs_journal_commit(own);
    }
    fs_match_finish(match);
    while (fs_journal_progress(own).durable_commits != ROUNDS)
        fs_worker_nap(1);
}

TEST(several_threads_share_one_journal_and_each_counts_its_own_commits)
{
    static char rooms[][2] = {"a", "b", "c"};
    fs_worker threads[FS_COUNT(rooms)] = {0};
    start(ROOMY_BYTES);
    for (size_t i = 0; i < FS_COUNT(rooms); i++)
        fs_worker_start(&threads[i], play_through_own_writer, rooms[i]);
    for (size_t i = 0; i < FS_COUNT(rooms); i++)
        ck_assert(fs_worker_join(&threads[i], FOREVER_MS));
    ck_assert_uint_eq(fs_journal_status_of(journal).durable_commits, FS_COUNT(rooms) * ROUNDS);
    ck_assert_uint_eq(fs_journal_progress(writer).durable_commits, 0);
    ck_assert_msg(stop(), "%s", error.message);
    for (size_t i = 0; i < FS_COUNT(rooms); i++)
        expect_stored(rooms[i], "match", 2 * ROUNDS);
}
