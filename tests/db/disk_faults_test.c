/* A server's threads on a full, broken or stalled disk. The test's own thread stands for the tick:
 * if anything made it wait for a stalled disk, the test would hang. */
#include <stdio.h>

#include "db/database.h"
#include "db/faulty_disk.h"
#include "db/heard.h"
#include "store/closing.h"
#include "support/program.h"

enum { QUEUE_BYTES = 8000, RECORD_BYTES_MAX = 500, BRIEF_MS = 100, FOREVER_MS = 600000 };

static const fs_catalog_def flags;
static const fs_catalog *catalog;
static fs_closing_def parts;
static fs_journal_writer *writer;
static fs_error error;

static const struct {
    disk_state state;
    const char *code;
    const char *cause;
} faults[] = {
    {DISK_FULL, "journal_failing", "disk is full"},
    {DISK_BROKEN, "journal_failing", "I/O error"},
    {DISK_STALLED, "journal_stalled", ""},
};

static void start(disk_state coming)
{
    disk_become(DISK_SOUND);
    catalog = catalog_of(flags);
    parts.store = database_open(FS_STORE_WRITE);
    parts.watcher =
        fs_watcher_start(&(fs_watcher_def){database_path(), &flags, catalog, false, hear}, &error);
    parts.housekeeper = fs_housekeeper_start(
        &(fs_housekeeper_def){database_path(), scratch_path("out"), -1, hear}, &error);
    ck_assert_msg(parts.watcher && parts.housekeeper, "%s", error.message);
    parts.journal = fs_journal_start(&(fs_journal_def){
        parts.store, QUEUE_BYTES, hear, coming == DISK_STALLED ? BRIEF_MS : FOREVER_MS});
    writer = fs_journal_new_writer(parts.journal);
}

static fs_ending stop(int32_t patience_ms)
{
    parts.patience_ms = patience_ms;
    return fs_closing_run(&parts, &error);
}

static void add(void *context, const fs_match_record *record)
{
    fs_journal_add(context, record);
}

static fs_match *begin(const char *room)
{
    return match_begin(catalog->packs, room, add, writer);
}

static void play(fs_match *match)
{
    fs_pack pack;
    ck_assert(!fs_watcher_take(parts.watcher, &pack));
    match_play(match, 10);
    fs_journal_commit(writer);
}

static void await_health(void)
{
    for (int rounds = 0;; keep_waiting(&rounds, "the journal to catch up")) {
        fs_journal_status status = fs_journal_status_of(parts.journal);
        if (status.queued_bytes == 0 && !status.is_dropping) {
            ck_assert(!status.is_failing && !status.is_stalled);
            ck_assert_uint_eq(status.lag_ns, 0);
            ck_assert_str_eq(status.failure.message, "");
            return;
        }
    }
}

static void begin_fault(int fault, fs_match *match, int episode)
{
    disk_become(faults[fault].state);
    play(match);
    bool is_stall = faults[fault].state == DISK_STALLED;
    if (is_stall)
        disk_await_victim();
    await_heard(faults[fault].code, episode);
    fs_journal_status status = fs_journal_status_of(parts.journal);
    for (int rounds = 0; is_stall && !status.is_stalled; keep_waiting(&rounds, "the stall"))
        status = fs_journal_status_of(parts.journal);
    ck_assert(status.is_failing == !is_stall && status.is_stalled == is_stall);
    ck_assert_uint_gt(status.lag_ns, 0);
    assert_contains(status.failure.message, faults[fault].cause);
}

static const char *verdict_of_export(const char *room)
{
    char query[96];
    snprintf(query, sizeof query, "SELECT id FROM matches WHERE room = '%s'", room);
    program *run = program_run("replay verify out/%s.fsr --json", sql(query));
    return object_text(only_like(objects_of_lines(run->out), "{}"), "verdict");
}

TEST_EACH(a_short_fault_loses_nothing_and_a_long_one_leaves_an_honest_gap, i, FS_COUNT(faults))
{
    start(faults[i].state);
    fs_match *early = begin("early");
    begin_fault(i, early, 1);
    disk_become(DISK_SOUND);
    await_heard("journal_writing", 1);
    fs_match_finish(early);
    fs_journal_commit(writer);
    await_health();

    fs_match *during = begin("during");
    begin_fault(i, during, 2);
    int32_t kept_ticks = 0;
    for (int round = 0; round < 200; round++) {
        kept_ticks += fs_journal_progress(writer).dropped_records == 0 ? 10 : 0;
        play(during);
    }
    fs_journal_status status = fs_journal_status_of(parts.journal);
    ck_assert(status.is_dropping);
    ck_assert_uint_le(status.queued_bytes, QUEUE_BYTES + RECORD_BYTES_MAX);
    disk_become(DISK_SOUND);
    await_health();

    fs_match *later = begin("later");
    play(during);
    play(later);
    fs_match_finish(during);
    fs_match_finish(later);
    ck_assert_int_eq(stop(FOREVER_MS), FS_ENDING_FAILED);
    assert_contains(error.message, "records were dropped");
    await_heard("journal_writing", 2);
    await_heard("journal_keeping", 1);
    expect_stored("early", "match", 10);
    expect_stored("during", "incomplete", kept_ticks);
    expect_stored("later", "match", 10);
    ck_assert_str_eq(verdict_of_export("during"), "incomplete");
    ck_assert_str_eq(verdict_of_export("later"), "match");
}

TEST_EACH(stopping_on_a_failing_disk_says_why, i, 2)
{
    start(faults[i].state);
    fs_match *match = begin("den");
    play(match);
    await_health();
    disk_become(faults[i].state);
    fs_match_finish(match);
    ck_assert_int_eq(stop(FOREVER_MS), FS_ENDING_FAILED);
    assert_contains(error.message, "the last records could not be written");
    assert_contains(error.message, faults[i].cause);
    disk_become(DISK_SOUND);
    expect_stored("den", "incomplete", 10);
}

static void expect_to_give_up(const char *message)
{
    ck_assert_int_eq(stop(BRIEF_MS), FS_ENDING_STUCK);
    assert_contains(error.message, message);
    assert_contains(error.message, "finished nothing for 0.1 s");
}

TEST(stopping_gives_up_on_a_stalled_journal)
{
    start(DISK_STALLED);
    disk_become(DISK_STALLED);
    fs_match_finish(begin("den"));
    expect_to_give_up("the last records could not be written");
}

TEST(stopping_gives_up_on_a_stalled_housekeeper)
{
    match_store(catalog_of(flags)->packs, "den");
    disk_become(DISK_SOUND);
    /* A file in its folder's place keeps it from exporting until the disk has stalled. */
    const char *obstacle = scratch_write("out", "");
    parts.housekeeper =
        fs_housekeeper_start(&(fs_housekeeper_def){database_path(), obstacle, -1, hear}, &error);
    await_heard("export_failing", 1);
    disk_become(DISK_STALLED);
    ck_assert_int_eq(remove(obstacle), 0);
    expect_to_give_up("exporting or pruning is unfinished");
}

/* Whoever closes the database last folds its WAL in. */
TEST_EACH(stopping_gives_up_on_a_stalled_checkpoint, is_watcher, 2)
{
    disk_become(DISK_SOUND);
    catalog = catalog_of(flags);
    if (is_watcher)
        parts.watcher = fs_watcher_start(
            &(fs_watcher_def){database_path(), &flags, catalog, false, hear}, &error);
    else
        parts.store = database_open(FS_STORE_WRITE);
    match_store(catalog->packs, "den");
    disk_become(DISK_STALLED);
    expect_to_give_up(is_watcher ? "a look for new rules" : "could not be closed");
}
