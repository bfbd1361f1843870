#include "store/journal.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "store/matches.h"
#include "store/worker.h"

enum { RETRY_MS = 500, STALL_MS = 3000 };

typedef struct batch {
    fs_match_record *records;
    size_t count;
    size_t capacity;
    fs_arena arena; /* The records' ids and bytes. */
    size_t bytes;
    uint64_t commit;
    uint64_t committed_ns;
    struct batch *next;
} batch;

struct fs_journal {
    fs_journal_def def;
    pthread_t thread;
    atomic_size_t queued_bytes;
    atomic_uint_least64_t durable_commits;

    /* The adding thread's. */
    batch *filling;
    atomic_size_t dropped_count;
    uint64_t commits;

    /* Under the mutex, which is never held across a write. */
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    batch *oldest;
    batch *newest;
    bool is_stopping;
    fs_error told_failure;

    /* The writing thread's, until it ends. */
    bool is_failing;
    fs_error failure;
};

static void free_batch(batch *done)
{
    fs_arena_free(&done->arena);
    free(done->records);
    free(done);
}

/* Everything from `first` to `last` goes in one transaction, so a slow disk catches up. */
static bool write_batches(fs_journal *journal, const batch *first, const batch *last)
{
    fs_buffer records = {0};
    for (const batch *next = first; next; next = next == last ? NULL : next->next)
        fs_buffer_append(&records, next->records, next->count * sizeof *next->records);
    bool ok = fs_matches_append(journal->def.store, (const fs_match_record *)records.data,
                                records.size / sizeof(fs_match_record), &journal->failure);
    fs_buffer_free(&records);

    fs_error news;
    if (!ok && !journal->is_failing) {
        fs_error_set(&news, "cannot write the journal, and will keep trying: %s",
                     journal->failure.message);
        journal->def.warn(news.message);
    } else if (ok && journal->is_failing) {
        journal->def.warn("the journal is being written again");
    }
    journal->is_failing = !ok;
    return ok;
}

static void forget_up_to(fs_journal *journal, const batch *last)
{
    for (bool is_done = false; !is_done;) {
        batch *written = journal->oldest;
        is_done = written == last;
        journal->oldest = written->next;
        journal->queued_bytes -= written->bytes;
        free_batch(written);
    }
}

static void *write_until_stopped(void *argument)
{
    fs_journal *journal = argument;
    pthread_mutex_lock(&journal->mutex);
    while (journal->oldest || !journal->is_stopping) {
        if (!journal->oldest) {
            pthread_cond_wait(&journal->changed, &journal->mutex);
            continue;
        }
        const batch *first = journal->oldest;
        const batch *last = journal->newest;
        bool is_last_try = journal->is_stopping;
        pthread_mutex_unlock(&journal->mutex);
        bool ok = write_batches(journal, first, last);
        if (!ok && !is_last_try)
            nanosleep(&(struct timespec){.tv_nsec = RETRY_MS * 1000000L}, NULL);
        pthread_mutex_lock(&journal->mutex);
        journal->told_failure = ok ? (fs_error){{0}} : journal->failure;
        if (ok)
            journal->durable_commits = last->commit;
        if (ok || is_last_try)
            forget_up_to(journal, last);
    }
    pthread_mutex_unlock(&journal->mutex);
    return NULL;
}

fs_journal *fs_journal_start(const fs_journal_def *def)
{
    fs_journal *journal = fs_alloc(sizeof *journal);
    journal->def = *def;
    atomic_init(&journal->queued_bytes, 0);
    atomic_init(&journal->durable_commits, 0);
    if (pthread_mutex_init(&journal->mutex, NULL) != 0 ||
        pthread_cond_init(&journal->changed, NULL) != 0 ||
        pthread_create(&journal->thread, NULL, write_until_stopped, journal) != 0)
        abort();
    return journal;
}

void fs_journal_add(fs_journal *journal, const fs_match_record *record)
{
    bool is_start_or_end = record->sequence == 0 || record->is_last;
    if (journal->queued_bytes > journal->def.queue_bytes_max * (is_start_or_end ? 2 : 1)) {
        if (journal->dropped_count++ == 0)
            journal->def.warn("the journal's queue is full, so some matches will be incomplete");
        return;
    }
    if (!journal->filling)
        journal->filling = fs_alloc(sizeof *journal->filling);
    batch *filling = journal->filling;
    filling->records =
        fs_grow(filling->records, &filling->capacity, filling->count + 1, sizeof *record);
    fs_match_record *copy = &filling->records[filling->count++];
    *copy = *record;
    copy->cited = NULL;
    copy->match_id = fs_text_copy(&filling->arena, fs_text_of(record->match_id)).bytes;
    copy->bytes.data = memcpy(fs_arena_alloc(&filling->arena, record->bytes.size),
                              record->bytes.data, record->bytes.size);
    size_t bytes = sizeof *record + FS_MATCH_ID_CHARS + record->bytes.size;
    filling->bytes += bytes;
    journal->queued_bytes += bytes;
}

static void hand_over(fs_journal *journal, bool is_stopping)
{
    pthread_mutex_lock(&journal->mutex);
    if (journal->filling) {
        *(journal->oldest ? &journal->newest->next : &journal->oldest) = journal->filling;
        journal->newest = journal->filling;
        journal->newest->commit = ++journal->commits;
        journal->newest->committed_ns = fs_worker_now_ns();
        journal->filling = NULL;
    }
    journal->is_stopping = is_stopping;
    pthread_mutex_unlock(&journal->mutex);
    pthread_cond_signal(&journal->changed);
}

void fs_journal_commit(fs_journal *journal)
{
    if (journal->filling)
        hand_over(journal, false);
}

fs_storage_progress fs_journal_progress(const fs_journal *journal)
{
    return (fs_storage_progress){journal->commits, journal->durable_commits,
                                 journal->dropped_count};
}

fs_journal_status fs_journal_status_of(fs_journal *journal)
{
    pthread_mutex_lock(&journal->mutex);
    fs_journal_status status = {
        .queued_bytes = journal->queued_bytes,
        .queue_bytes_max = journal->def.queue_bytes_max,
        .lag_ns = journal->oldest ? fs_worker_now_ns() - journal->oldest->committed_ns : 0,
        .dropped_records = journal->dropped_count,
        .durable_commits = journal->durable_commits,
        .failure = journal->told_failure};
    pthread_mutex_unlock(&journal->mutex);
    status.is_failing = status.failure.message[0] != '\0';
    status.is_stalled = !status.is_failing && status.lag_ns / 1000000 >= STALL_MS;
    status.is_dropping = status.queued_bytes > status.queue_bytes_max;
    return status;
}

bool fs_journal_stop(fs_journal *journal, fs_error *error)
{
    hand_over(journal, true);
    pthread_join(journal->thread, NULL);
    bool ok = true;
    if (journal->is_failing)
        ok = fs_fail(error, "the last records could not be written: %s", journal->failure.message);
    else if (journal->dropped_count > 0)
        ok = fs_fail(error, "%zu records were dropped while the disk could not keep up",
                     (size_t)journal->dropped_count);
    pthread_cond_destroy(&journal->changed);
    pthread_mutex_destroy(&journal->mutex);
    free(journal);
    return ok;
}
