#include "store/journal.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/units.h"
#include "store/lookout.h"
#include "store/matches.h"

enum {
    RETRY_MS = 500,
    DEFAULT_STALL_MS = 3000,
    LOOKS_PER_STALL = 6,
    /* Commits share a transaction so that a slow disk catches up, but only up to this much, so
     * that a nearly full one need not find room for the whole queue in its WAL. */
    TRANSACTION_BYTES = 2 * 1024 * 1024,
};

typedef struct entry {
    struct entry *next;
    fs_match_record record; /* It points to the two below. */
    char match_id[FS_MATCH_ID_CHARS + 1];
    uint8_t bytes[];
} entry;

/* The records of one commit. */
typedef struct batch {
    struct batch *next;
    fs_journal_writer *writer;
    entry *first;
    entry *last;
    size_t bytes;
    uint64_t committed_ns;
} batch;

struct fs_journal_writer {
    fs_journal *journal;
    fs_journal_writer *next;
    atomic_uint_least64_t durable_commits;

    /* The adding thread's. */
    batch *filling;
    uint64_t commits;
    uint64_t dropped_records;
    fs_buffer unstarted_ids; /* Of the running matches whose first records were dropped. */
};

struct fs_journal {
    fs_journal_def def;
    fs_worker scribe;
    fs_lookout lookout; /* A stalled thread cannot say that it is. */
    atomic_size_t queued_bytes;
    atomic_uint_least64_t dropped_records;
    atomic_bool is_dropping;

    /* Under the mutex, which is never held across I/O or news. */
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    fs_journal_writer *writers;
    batch *oldest;
    batch *newest;
    uint64_t durable_commits;
    uint64_t write_began_ns; /* 0 between writes. */
    bool is_stopping;
    bool is_stalled;
    bool is_failing;
    fs_error failure;
};

static void free_batches(fs_journal *journal, batch *first)
{
    while (first) {
        batch *done = first;
        first = done->next;
        while (done->first) {
            entry *gone = done->first;
            done->first = gone->next;
            free(gone);
        }
        journal->queued_bytes -= done->bytes;
        free(done);
    }
}

static bool write_batches(fs_store *store, const batch *first, const batch *last, fs_error *error)
{
    fs_buffer records = {0};
    for (const batch *next = first; next; next = next == last ? NULL : next->next)
        for (const entry *item = next->first; item; item = item->next)
            fs_buffer_append(&records, &item->record, sizeof item->record);
    bool ok = fs_matches_append(store, (const fs_match_record *)records.data,
                                records.size / sizeof(fs_match_record), error);
    fs_buffer_free(&records);
    return ok;
}

/* Waits for something to write, and gives its ends. NULL once the journal has stopped. */
static batch *begin_write(fs_journal *journal, batch **last, bool *is_last_try)
{
    pthread_mutex_lock(&journal->mutex);
    while (!journal->oldest && !journal->is_stopping)
        pthread_cond_wait(&journal->changed, &journal->mutex);
    batch *first = journal->oldest;
    size_t bytes = 0;
    for (batch *next = first; next && bytes < TRANSACTION_BYTES; next = next->next) {
        bytes += next->bytes;
        *last = next;
    }
    *is_last_try = journal->is_stopping;
    journal->write_began_ns = first ? fs_worker_now_ns() : 0;
    pthread_mutex_unlock(&journal->mutex);
    return first;
}

static void note_failure(fs_journal *journal, fs_error *failure)
{
    pthread_mutex_lock(&journal->mutex);
    bool is_news = !journal->is_failing;
    journal->write_began_ns = 0;
    journal->is_stalled = false;
    journal->is_failing = true;
    journal->failure = *failure;
    pthread_mutex_unlock(&journal->mutex);
    fs_error_prepend(failure, "cannot write the journal, and will keep trying: ");
    if (is_news)
        journal->def.tell(FS_NEWS_BAD, "journal_failing", failure->message);
}

static void note_success(fs_journal *journal, batch *first, batch *last)
{
    pthread_mutex_lock(&journal->mutex);
    bool is_news = journal->is_failing || journal->is_stalled;
    journal->write_began_ns = 0;
    journal->is_failing = journal->is_stalled = false;
    journal->failure.message[0] = '\0';
    journal->oldest = last->next;
    last->next = NULL;
    for (const batch *written = first; written; written = written->next) {
        written->writer->durable_commits++;
        journal->durable_commits++;
    }
    pthread_mutex_unlock(&journal->mutex);
    free_batches(journal, first);
    journal->scribe.steps_done++;

    if (is_news)
        journal->def.tell(FS_NEWS_GOOD, "journal_writing", "the journal is being written again");
    if (journal->queued_bytes <= journal->def.queue_bytes_max / 2 &&
        atomic_exchange(&journal->is_dropping, false)) {
        fs_error news;
        fs_error_set(&news, "the journal's queue has room again; records dropped so far: %" PRIu64,
                     (uint64_t)journal->dropped_records);
        journal->def.tell(FS_NEWS_GOOD, "journal_keeping", news.message);
    }
}

static void write_until_stopped(void *context)
{
    fs_journal *journal = context;
    for (;;) {
        batch *last = NULL;
        bool is_last_try;
        batch *first = begin_write(journal, &last, &is_last_try);
        if (!first)
            return;
        fs_error failure;
        if (write_batches(journal->def.store, first, last, &failure)) {
            note_success(journal, first, last);
            continue;
        }
        note_failure(journal, &failure);
        if (is_last_try)
            return;
        fs_worker_nap(RETRY_MS);
    }
}

static uint64_t stall_ns_of(const fs_journal *journal)
{
    return (uint64_t)journal->def.stall_ms * FS_NS_PER_MS;
}

static void look_for_stall(void *context)
{
    fs_journal *journal = context;
    pthread_mutex_lock(&journal->mutex);
    bool is_news = !journal->is_stalled && !journal->is_failing && journal->write_began_ns &&
                   fs_worker_now_ns() - journal->write_began_ns >= stall_ns_of(journal);
    journal->is_stalled |= is_news;
    pthread_mutex_unlock(&journal->mutex);
    if (!is_news)
        return;
    fs_error news;
    fs_error_set(&news, "the journal is stalled: a write has not finished in %g s",
                 journal->def.stall_ms / 1000.0);
    journal->def.tell(FS_NEWS_DOUBTFUL, "journal_stalled", news.message);
}

fs_journal *fs_journal_start(const fs_journal_def *def)
{
    fs_journal *journal = fs_alloc(sizeof *journal);
    journal->def = *def;
    if (def->stall_ms == 0)
        journal->def.stall_ms = DEFAULT_STALL_MS;
    if (pthread_mutex_init(&journal->mutex, NULL) != 0 ||
        pthread_cond_init(&journal->changed, NULL) != 0)
        abort();
    fs_worker_start(&journal->scribe, write_until_stopped, journal);
    journal->lookout = (fs_lookout){.look = look_for_stall,
                                    .context = journal,
                                    .interval_ns = stall_ns_of(journal) / LOOKS_PER_STALL};
    fs_lookout_start(&journal->lookout);
    return journal;
}

fs_journal_writer *fs_journal_new_writer(fs_journal *journal)
{
    fs_journal_writer *writer = fs_alloc(sizeof *writer);
    writer->journal = journal;
    pthread_mutex_lock(&journal->mutex);
    writer->next = journal->writers;
    journal->writers = writer;
    pthread_mutex_unlock(&journal->mutex);
    return writer;
}

/* False if the match is not among them. */
static bool forget_unstarted(fs_buffer *ids, const char *match_id)
{
    for (size_t at = 0; at < ids->size; at += FS_MATCH_ID_CHARS) {
        if (memcmp(ids->data + at, match_id, FS_MATCH_ID_CHARS) == 0) {
            ids->size -= FS_MATCH_ID_CHARS;
            memmove(ids->data + at, ids->data + ids->size, FS_MATCH_ID_CHARS);
            return true;
        }
    }
    return false;
}

/* Without its end a match would stay open, and the next server would carry it on from before the
 * gap as if nothing were missing. There is only one for each match that was let in. */
static bool admit(fs_journal_writer *writer, const fs_match_record *record)
{
    const fs_journal *journal = writer->journal;
    if (record->is_last)
        return !forget_unstarted(&writer->unstarted_ids, record->match_id);
    if (record->sequence > 0)
        return journal->queued_bytes <= journal->def.queue_bytes_max;
    if (journal->queued_bytes / 2 <= journal->def.queue_bytes_max)
        return true;
    fs_buffer_append(&writer->unstarted_ids, record->match_id, FS_MATCH_ID_CHARS);
    return false;
}

static void note_drop(fs_journal_writer *writer)
{
    fs_journal *journal = writer->journal;
    writer->dropped_records++;
    journal->dropped_records++;
    if (journal->queued_bytes > journal->def.queue_bytes_max &&
        !atomic_exchange(&journal->is_dropping, true))
        journal->def.tell(FS_NEWS_BAD, "journal_dropping",
                          "the journal's queue is full, so some matches will be incomplete");
}

void fs_journal_add(fs_journal_writer *writer, const fs_match_record *record)
{
    if (!admit(writer, record)) {
        note_drop(writer);
        return;
    }
    size_t bytes = sizeof(entry) + record->bytes.size;
    entry *copy = fs_alloc(bytes);
    copy->record = *record;
    copy->record.cited = NULL;
    copy->record.match_id = memcpy(copy->match_id, record->match_id, FS_MATCH_ID_CHARS);
    copy->record.bytes.data = memcpy(copy->bytes, record->bytes.data, record->bytes.size);

    if (!writer->filling) {
        writer->filling = fs_alloc(sizeof(batch));
        writer->filling->writer = writer;
        bytes += sizeof(batch);
    }
    batch *filling = writer->filling;
    *(filling->last ? &filling->last->next : &filling->first) = copy;
    filling->last = copy;
    filling->bytes += bytes;
    writer->journal->queued_bytes += bytes;
}

void fs_journal_commit(fs_journal_writer *writer)
{
    fs_journal *journal = writer->journal;
    if (!writer->filling)
        return;
    writer->filling->committed_ns = fs_worker_now_ns();
    pthread_mutex_lock(&journal->mutex);
    *(journal->oldest ? &journal->newest->next : &journal->oldest) = writer->filling;
    journal->newest = writer->filling;
    pthread_mutex_unlock(&journal->mutex);
    pthread_cond_signal(&journal->changed);
    writer->filling = NULL;
    writer->commits++;
}

fs_storage_progress fs_journal_progress(const fs_journal_writer *writer)
{
    return (fs_storage_progress){writer->commits, writer->durable_commits, writer->dropped_records};
}

fs_journal_status fs_journal_status_of(fs_journal *journal)
{
    pthread_mutex_lock(&journal->mutex);
    fs_journal_status status = {
        .queued_bytes = journal->queued_bytes,
        .queue_bytes_max = journal->def.queue_bytes_max,
        .lag_ns = journal->oldest ? fs_worker_now_ns() - journal->oldest->committed_ns : 0,
        .dropped_records = journal->dropped_records,
        .durable_commits = journal->durable_commits,
        .is_failing = journal->is_failing,
        .is_stalled = journal->is_stalled,
        .is_dropping = journal->is_dropping,
        .failure = journal->failure,
    };
    pthread_mutex_unlock(&journal->mutex);
    return status;
}

static void free_journal(fs_journal *journal)
{
    free_batches(journal, journal->oldest);
    while (journal->writers) {
        fs_journal_writer *writer = journal->writers;
        journal->writers = writer->next;
        fs_buffer_free(&writer->unstarted_ids);
        free(writer);
    }
    pthread_cond_destroy(&journal->changed);
    pthread_mutex_destroy(&journal->mutex);
    free(journal);
}

fs_ending fs_journal_stop(fs_journal *journal, int32_t patience_ms, fs_error *error)
{
    for (fs_journal_writer *writer = journal->writers; writer; writer = writer->next)
        fs_journal_commit(writer);
    pthread_mutex_lock(&journal->mutex);
    journal->is_stopping = true;
    pthread_mutex_unlock(&journal->mutex);
    pthread_cond_signal(&journal->changed);
    bool has_ended = fs_worker_join(&journal->scribe, patience_ms);
    if (!fs_lookout_dismiss(&journal->lookout, patience_ms) || !has_ended) {
        fs_error_set(error, "the last records could not be written");
        return FS_ENDING_STUCK;
    }

    bool ok = true;
    if (journal->is_failing)
        ok = fs_fail(error, "the last records could not be written: %s", journal->failure.message);
    else if (journal->dropped_records > 0)
        ok = fs_fail(error, "%" PRIu64 " records were dropped while the disk could not keep up",
                     (uint64_t)journal->dropped_records);
    free_journal(journal);
    return ok ? FS_ENDING_CLEAN : FS_ENDING_FAILED;
}
