/* Writes match records from a thread of its own, so that a tick never waits for the disk. */
#ifndef FS_STORE_JOURNAL_H
#define FS_STORE_JOURNAL_H

#include "record/match.h"
#include "store/news.h"
#include "store/store.h"
#include "store/worker.h"

typedef struct fs_journal fs_journal;

typedef struct fs_journal_def {
    fs_store *store; /* The journal's alone until it stops. */
    /* While more than this waits for the disk, records are dropped and their matches left
     * incomplete. Those that start a match get as much again, and a started match keeps its end. */
    size_t queue_bytes_max;
    fs_news_sink *tell; /* Of the start and the end of each failure, stall or run of drops. */
    int32_t stall_ms;   /* A write that takes this long is a stall. 0 for three seconds. */
} fs_journal_def;

fs_journal *fs_journal_start(const fs_journal_def *def);

/* One thread's way into the journal. All of a match's records must go through the same one. */
typedef struct fs_journal_writer fs_journal_writer;

/* Any thread may ask for one. It lasts until the journal stops. */
fs_journal_writer *fs_journal_new_writer(fs_journal *journal);
/* Copies the record. */
void fs_journal_add(fs_journal_writer *writer, const fs_match_record *record);
/* Hands over what this writer has added, to be written all or not at all. */
void fs_journal_commit(fs_journal_writer *writer);
/* Counts this writer's commits and drops alone. */
fs_storage_progress fs_journal_progress(const fs_journal_writer *writer);

typedef struct fs_journal_status {
    size_t queued_bytes;
    size_t queue_bytes_max;
    uint64_t lag_ns; /* The age of the oldest commit that is not yet durable. */
    uint64_t dropped_records;
    uint64_t durable_commits;
    bool is_failing;
    bool is_stalled;
    bool is_dropping; /* From a drop until the queue is half empty. */
    fs_error failure; /* Empty unless it is failing. */
} fs_journal_status;

/* Any thread may ask. It never waits for the disk. */
fs_journal_status fs_journal_status_of(fs_journal *journal);

/* Writes what is left, and frees the journal. It has failed if any record was ever lost. No other
 * thread may still use the journal or a writer. */
fs_ending fs_journal_stop(fs_journal *journal, int32_t patience_ms, fs_error *error);

#endif
