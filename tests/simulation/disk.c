#include "disk.h"

#include <stdlib.h>

#include "census.h"
#include "plan.h"
#include "run.h"

typedef struct queued_record {
    take *source;
    size_t offset; /* In the take's file. */
    size_t size;
    uint32_t sequence;
    int32_t ticks;
    bool is_last;
    uint64_t commit;
    uint64_t due_ns;
} queued_record;

typedef struct disk_state {
    disk_match *matches;
    int life;
    bool has_power;
    fs_storage_progress progress;
    queued_record *queue;
    size_t queue_capacity;
    size_t queued_count;
    size_t committed_count;
    size_t durable_count;
    size_t queued_bytes;
    uint64_t stalled_until_ns;
    bool drops_next;
    bool has_dropped;
} disk_state;

static disk_state disk;

disk_match *disk_matches(void)
{
    return disk.matches;
}

/* Or where it would go. */
static disk_match **place_of(const char *match_id)
{
    disk_match **place = &disk.matches;
    while (*place && strcmp((*place)->id.text, match_id) != 0)
        place = &(*place)->next;
    return place;
}

take *disk_find_take(const char *match_id, int life)
{
    const disk_match *match = *place_of(match_id);
    take *found = match ? match->takes : NULL;
    while (found && found->life != life)
        found = found->next;
    return found;
}

bool disk_has_dropped(void)
{
    return disk.has_dropped;
}

void disk_begin_take(disk_match *match)
{
    take *begun = fs_alloc(sizeof *begun);
    *begun = (take){.match = match, .life = disk.life, .next = match->takes};
    begun->recovered_ticks = begun->ticks = begun->committed_ticks = match->ticks;
    fs_buffer_append(&begun->file, match->file.data, match->file.size);
    match->takes = begun;
}

static take *take_of(const fs_match_record *record)
{
    if (record->sequence == 0) {
        disk_match **place = place_of(record->match_id);
        REQUIRE(!*place, "two matches have the id %s", record->match_id);
        *place = fs_alloc(sizeof **place);
        (*place)->id = fs_label_of(fs_text_of(record->match_id));
        disk_begin_take(*place);
    }
    take *found = disk_find_take(record->match_id, disk.life);
    REQUIRE(found && !found->has_ended, "the match %s is not open, but has a new record",
            record->match_id);
    return found;
}

/* As the journal does, it keeps more room for starts and ends. */
static bool must_drop(const fs_match_record *record)
{
    size_t allowance = record->sequence == 0 || record->is_last ? 2 : 1;
    bool drops = disk.drops_next || disk.queued_bytes / allowance > plan.disk_queue_bytes_max;
    disk.drops_next = false;
    return drops;
}

static void store(void *writer, const fs_match_record *record)
{
    run_trace(record->bytes);
    take *source = take_of(record);
    size_t offset = source->file.size;
    fs_match_record_append(&source->file, record);
    source->writer = writer;
    source->ticks = record->ticks;
    source->has_ended = record->is_last;
    if (!disk.has_power)
        return;
    if (must_drop(record)) {
        narrate("the disk drops record %u of %s", record->sequence, record->match_id);
        census_note(SAW_DROPPED_RECORD);
        disk.progress.dropped_records++;
        disk.has_dropped = source->match->has_had_drop = true;
        return;
    }
    disk.queue =
        fs_grow(disk.queue, &disk.queue_capacity, disk.queued_count + 1, sizeof *disk.queue);
    disk.queue[disk.queued_count++] = (queued_record){.source = source,
                                                      .offset = offset,
                                                      .size = source->file.size - offset,
                                                      .sequence = record->sequence,
                                                      .ticks = record->ticks,
                                                      .is_last = record->is_last};
    disk.queued_bytes += source->file.size - offset;
}

static void commit(void *writer)
{
    for (const disk_match *match = disk.matches; match; match = match->next)
        if (match->takes->writer == writer)
            match->takes->committed_ticks = match->takes->ticks;
    if (disk.committed_count == disk.queued_count)
        return;
    disk.progress.commits++;
    uint64_t due_ns = run.now_ns + ms_between(0, plan.disk_lag_ms_max);
    for (; disk.committed_count < disk.queued_count; disk.committed_count++) {
        disk.queue[disk.committed_count].commit = disk.progress.commits;
        disk.queue[disk.committed_count].due_ns = due_ns;
    }
}

static fs_storage_progress report_progress(void *unused)
{
    (void)unused;
    return disk.progress;
}

void disk_mount(fs_core_host *host, int life)
{
    free(disk.queue);
    disk = (disk_state){
        .matches = disk.matches, .life = life, .has_power = true, .has_dropped = disk.has_dropped};
    host->store = store;
    host->commit = commit;
    host->progress = report_progress;
}

static void write_oldest(void)
{
    const queued_record *record = &disk.queue[disk.durable_count++];
    disk.queued_bytes -= record->size;
    disk.progress.durable_commits = record->commit;
    disk_match *match = record->source->match;
    /* The database has no place for a match without its start. */
    if (match->record_count == 0 && record->sequence > 0)
        return;
    fs_buffer_append(&match->file, record->source->file.data + record->offset, record->size);
    match->has_gap |= record->sequence != match->record_count++;
    match->ticks = record->ticks;
    match->has_end = record->is_last;
}

void disk_step(void)
{
    while (run.now_ns >= disk.stalled_until_ns && disk.durable_count < disk.committed_count &&
           run.now_ns >= disk.queue[disk.durable_count].due_ns)
        write_oldest();
}

void disk_flush(void)
{
    while (disk.durable_count < disk.committed_count)
        write_oldest();
}

void disk_stall(uint64_t for_ns)
{
    disk.stalled_until_ns = run.now_ns + for_ns;
}

void disk_drop_next_record(void)
{
    disk.drops_next = true;
}

void disk_lose_power(void)
{
    for (size_t i = disk.durable_count; i < disk.queued_count; i++)
        census_note(SAW_LOST_RECORD);
    disk.queued_count = disk.committed_count = disk.durable_count;
    disk.has_power = false;
}

void disk_free(void)
{
    while (disk.matches) {
        disk_match *match = disk.matches;
        disk.matches = match->next;
        while (match->takes) {
            take *done = match->takes;
            match->takes = done->next;
            fs_buffer_free(&done->file);
            free(done);
        }
        fs_buffer_free(&match->file);
        free(match);
    }
    free(disk.queue);
    disk = (disk_state){0};
}
