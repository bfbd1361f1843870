#include "support/host_journal.h"

#include "client/event_view.h"
#include "core/core.h"
#include "support/json_frames.h"

static journal_match **matches;
static size_t count;
static size_t capacity;
static fs_storage_progress progress;
static bool is_disk_stalled;

size_t journal_count(void)
{
    return count;
}

journal_match *journal_at(size_t index)
{
    ck_assert_uint_lt(index, count);
    return matches[index];
}

journal_match *journal_find(const char *match_id)
{
    for (size_t i = count; i-- > 0;)
        if (strcmp(object_text(matches[i]->start, "id"), match_id) == 0)
            return matches[i];
    ck_abort_msg("there is no match \"%s\"", match_id);
    return NULL;
}

static void begin_match(fs_bytes bytes)
{
    fs_record start;
    fs_error error;
    ck_assert_int_eq(fs_record_take(&bytes, &start, &error), FS_RECORD_WHOLE);
    journal_match *match = fs_alloc(sizeof *match);
    match->start = json_frames_read_payload(start.payload);
    matches = fs_grow(matches, &capacity, count + 1, sizeof(journal_match *));
    matches[count++] = match;
}

void journal_take_record(void *core_def, const fs_match_record *record)
{
    (void)core_def;
    if (record->sequence == 0)
        begin_match(record->bytes);
    journal_match *match = journal_find(record->match_id);
    fs_match_record_append(&match->file, record);
    match->stored_ticks = record->ticks;
    match->has_ended = record->is_last;
}

void journal_stall(bool is_stalled)
{
    is_disk_stalled = is_stalled;
}

void journal_crash(void)
{
    is_disk_stalled = false;
    for (size_t i = 0; i < count; i++) {
        matches[i]->file.size = matches[i]->committed_size;
        matches[i]->stored_ticks = matches[i]->committed_ticks;
        matches[i]->has_ended = matches[i]->is_end_committed;
    }
}

void journal_lose_record(void)
{
    progress.dropped_records++;
}

fs_storage_progress journal_report_progress(void *core_def)
{
    (void)core_def;
    return progress;
}

void journal_take_commit(void *core_def)
{
    (void)core_def;
    progress.commits++;
    if (is_disk_stalled)
        return;
    progress.durable_commits = progress.commits;
    for (size_t i = 0; i < count; i++) {
        matches[i]->committed_ticks = matches[i]->stored_ticks;
        matches[i]->committed_size = matches[i]->file.size;
        matches[i]->is_end_committed = matches[i]->has_ended;
    }
}

static fs_replay_report replay(const journal_match *match, fs_replay_listener *listener,
                               void *context)
{
    fs_bytes file = fs_buffer_bytes(&match->file);
    return fs_replay_verify(fs_match_source_of(&file), listener, context);
}

fs_replay_report journal_verify(const journal_match *match)
{
    return replay(match, NULL, NULL);
}

typedef struct viewpoint {
    int32_t entity;
    int32_t first_tick;
    int32_t last_tick;
    json_t *events;
} viewpoint;

static void observe(void *context, fs_events events)
{
    const viewpoint *self = context;
    if (events.tick < self->first_tick || events.tick > self->last_tick)
        return;
    for (size_t i = 0; i < events.count; i++) {
        const fs_event *event = &events.items[i];
        const fs_layout *layout = fs_event_layout(event->type);
        bool is_directors = event->type == FS_EVENT_REJECTED && event->as.rejected.by_director;
        bool is_own = self->entity == JOURNAL_DIRECTOR ||
                      (self->entity != 0 && event->entity == self->entity && !is_directors);
        if (layout->audience == FS_FOR_ALL || (layout->audience == FS_FOR_OWNER && is_own)) {
            fs_client_event view;
            fs_view_fill(&view, layout, &event->as, events.tick, event->entity);
            json_array_append_new(self->events, object_of_event(&view));
        }
    }
}

json_t *journal_events_for(const journal_match *match, int32_t entity, int32_t first_tick,
                           int32_t last_tick)
{
    viewpoint self = {entity, first_tick, last_tick, object_keep(json_array())};
    replay(match, observe, &self);
    return self.events;
}
