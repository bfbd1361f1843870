/* Writes match records from a thread of its own, so that a tick never waits for the disk. */
#ifndef FS_STORE_JOURNAL_H
#define FS_STORE_JOURNAL_H

#include "record/match.h"
#include "store/store.h"

typedef struct fs_journal fs_journal;

typedef struct fs_journal_def {
    fs_store *store; /* The journal's alone until it stops. */
    /* While more than this waits for the disk, records are dropped and their matches left
     * incomplete. The few that start and end a match get as much again. */
    size_t queue_bytes_max;
    /* Told when writing starts to fail, recovers or drops records. Called from either thread. */
    void (*warn)(const char *message);
} fs_journal_def;

fs_journal *fs_journal_start(const fs_journal_def *def);

/* Call these three from one thread. The first copies the record, and takes no lock. */
void fs_journal_add(fs_journal *journal, const fs_match_record *record);
/* Hands over what has been added, to be written in one transaction. */
void fs_journal_commit(fs_journal *journal);

fs_storage_progress fs_journal_progress(const fs_journal *journal);

typedef struct fs_journal_status {
    size_t queued_bytes;
    size_t queue_bytes_max;
    uint64_t lag_ns; /* The age of the oldest commit that is not yet durable. */
    uint64_t dropped_records;
    uint64_t durable_commits;
    bool is_failing;
    bool is_stalled;
    bool is_dropping;
    fs_error failure; /* Empty unless it is failing. */
} fs_journal_status;

/* Any thread may ask. It never waits for the disk. */
fs_journal_status fs_journal_status_of(fs_journal *journal);

/* Writes what is left and frees the journal. False if any record was lost. */
bool fs_journal_stop(fs_journal *journal, fs_error *error);

#endif
