#include "wire/tick_frames.h"

#include "data/encode.h"

/* Counts the shared events that a viewer is sent, from the start of a tick onwards. */
typedef struct tally {
    size_t passed;
    size_t sent;
} tally;

static size_t count_sent_before(const fs_encoded_tick *events, fs_event_set omitted,
                                size_t position, tally *so_far)
{
    if (omitted == 0)
        return position;
    for (; so_far->passed < position; so_far->passed++)
        so_far->sent += !fs_event_set_has(omitted, events->shared[so_far->passed].type);
    return so_far->sent;
}

static void add_private_events(const fs_encoded_tick *events, fs_viewer viewer, tally *so_far,
                               fs_array_writer *writer)
{
    if (!viewer.is_director && viewer.entity == 0)
        return;
    const uint8_t *encoding = events->private_bytes.data;
    for (size_t i = 0; i < events->private_count; i++) {
        const fs_private_event *event = &events->private_events[i];
        if (viewer.is_director || viewer.entity == event->owner) {
            fs_encode_array(writer->items, 1 + (size_t)event->value_count);
            fs_encode_int(writer->items, (int64_t)count_sent_before(events, viewer.omitted,
                                                                    event->position, so_far));
            fs_buffer_append(writer->items, encoding, event->size);
            fs_array_end_item(writer);
        }
        encoding += event->size;
    }
}

void fs_tick_frames_end_private(fs_stream *stream, const fs_tick_run *run, size_t position,
                                fs_array_writer *writer)
{
    for (size_t i = 0; i < run->refusal_count; i++) {
        fs_stream_encode_private(stream, &run->refusals[i], position, writer->items);
        fs_array_end_item(writer);
    }
    if (run->seq > 0) {
        fs_encode_int(writer->items, run->seq);
        fs_array_end_item(writer);
    }
    if (writer->count > 0)
        fs_array_finish(writer, FS_ARRAY_PRIVATE);
}

static void write_shared(const fs_encoded_tick *events, fs_event_set omitted,
                         fs_array_writer writer)
{
    if (omitted == 0 && events->frame_header_size > 0) {
        fs_buffer_append(writer.out, events->shared_bytes.data, events->shared_bytes.size);
        return;
    }
    writer.kind = FS_ARRAY_EVENTS;
    size_t offset = events->frame_header_size;
    for (size_t i = 0; i < events->shared_count; i++) {
        if (!fs_event_set_has(omitted, events->shared[i].type)) {
            fs_buffer_append(writer.items, events->shared_bytes.data + offset,
                             events->shared[i].size);
            fs_array_end_item(&writer);
        }
        offset += events->shared[i].size;
    }
    fs_array_finish(&writer, FS_ARRAY_EVENTS_LAST);
}

static void write_tick(fs_stream *stream, const fs_tick_run *run, int32_t tick,
                       const fs_encoded_tick *events, fs_buffer *items, fs_buffer *out)
{
    bool is_last = tick == stream->tick;
    size_t start = out->size;
    if (is_last)
        fs_buffer_append(out, run->new_rules.data, run->new_rules.size);

    fs_array_writer writer = {.out = out, .items = items, .kind = FS_ARRAY_PRIVATE, .number = tick};
    tally so_far = {0};
    add_private_events(events, run->viewer, &so_far, &writer);
    size_t shared_count =
        count_sent_before(events, run->viewer.omitted, events->shared_count, &so_far);
    if (is_last)
        fs_tick_frames_end_private(stream, run, shared_count, &writer);
    else if (writer.count > 0)
        fs_array_finish(&writer, FS_ARRAY_PRIVATE);

    if (shared_count > 0 || out->size > start || (is_last && run->is_sent_even_if_empty))
        write_shared(events, run->viewer.omitted, writer);
}

static bool has_private_events(const fs_encoded_tick *events, fs_viewer viewer)
{
    for (size_t i = 0; i < events->private_count; i++)
        if (viewer.is_director || events->private_events[i].owner == viewer.entity)
            return true;
    return false;
}

/* Most ticks, for most clients, are the shared frame and nothing else. */
static bool write_if_plain(const fs_tick_run *run, bool is_last, const fs_encoded_tick *events,
                           fs_buffer *out)
{
    if (events->frame_header_size == 0 || run->viewer.omitted != 0 ||
        (is_last && (run->seq > 0 || run->refusal_count > 0 || run->new_rules.size > 0)) ||
        has_private_events(events, run->viewer))
        return false;
    fs_buffer_append(out, events->shared_bytes.data, events->shared_bytes.size);
    return true;
}

void fs_tick_frames_write(fs_stream *stream, const fs_tick_run *run, fs_stream_scratch *scratch,
                          fs_buffer *out)
{
    const fs_kept_tick *kept = fs_history_after(&stream->history, run->after_tick);
    for (; kept; kept = fs_history_next(&stream->history, kept)) {
        fs_encoded_tick events = fs_history_events_of(kept);
        bool is_last = kept->tick == stream->tick;
        if (!write_if_plain(run, is_last, &events, out))
            write_tick(stream, run, kept->tick, &events, &scratch->items, out);
        if (is_last)
            return;
    }
    write_tick(stream, run, stream->tick, &(fs_encoded_tick){0}, &scratch->items, out);
}
