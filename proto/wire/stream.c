#include "wire/stream.h"

#include "data/encode.h"
#include "wire/array_frames.h"

void fs_stream_free(fs_stream *stream)
{
    fs_string_table_free(&stream->strings);
    fs_history_free(&stream->history);
}

void fs_stream_scratch_free(fs_stream_scratch *scratch)
{
    fs_buffer_free(&scratch->items);
    fs_buffer_free(&scratch->frame);
    fs_buffer_free(&scratch->shared);
    fs_buffer_free(&scratch->private_events);
    fs_buffer_free(&scratch->private_bytes);
}

/* Only shared events add names: the table goes to everyone, so it must give no secret away. */
static inline void encode_value(fs_stream *stream, const fs_field *field, const void *owner,
                                bool is_shared, fs_buffer *out)
{
    if (field->type == FS_FIELD_INT)
        fs_encode_int(out, fs_field_number(field, owner));
    else if (field->type == FS_FIELD_BOOL)
        fs_encode_bool(out, fs_field_number(field, owner) != 0);
    else if (field->type == FS_FIELD_NAME || field->type == FS_FIELD_ENUM ||
             field->type == FS_FIELD_ROW)
        fs_string_table_encode(&stream->strings, out, fs_field_text(field, owner), is_shared);
    else
        fs_encode_field(out, field, owner);
}

static bool is_blank(const fs_field *field, const void *owner)
{
    if (fs_field_is_text(field))
        return ((const fs_text *)fs_field_in(field, owner))->size == 0;
    return field->type != FS_FIELD_ENUM && fs_field_number(field, owner) == 0;
}

/* Its type, its entity, and its fields less the blanks at the end. */
static size_t value_count_of(const fs_layout *layout, const fs_event *event)
{
    size_t count = layout->field_count;
    while (count > 0 && is_blank(&layout->fields[count - 1], &event->as))
        count--;
    return 2 + count;
}

static void encode_values(fs_stream *stream, const fs_layout *layout, const fs_event *event,
                          size_t count, fs_buffer *out)
{
    fs_encode_int(out, event->type);
    fs_encode_int(out, event->entity);
    for (size_t i = 0; i < count - 2; i++)
        encode_value(stream, &layout->fields[i], &event->as, layout->audience == FS_FOR_ALL, out);
}

void fs_stream_encode_private(fs_stream *stream, const fs_event *event, size_t position,
                              fs_buffer *out)
{
    const fs_layout *layout = fs_event_layout(event->type);
    size_t count = value_count_of(layout, event);
    fs_encode_array(out, 1 + count);
    fs_encode_int(out, (int64_t)position);
    encode_values(stream, layout, event, count, out);
}

void fs_stream_encode_event(fs_stream *stream, const fs_event *event, fs_buffer *out)
{
    const fs_layout *layout = fs_event_layout(event->type);
    size_t count = value_count_of(layout, event);
    fs_encode_array(out, count);
    encode_values(stream, layout, event, count, out);
}

static void add_shared(fs_stream *stream, const fs_event *event, fs_stream_scratch *scratch)
{
    size_t start = scratch->items.size;
    fs_stream_encode_event(stream, event, &scratch->items);
    fs_shared_event added = {(uint16_t)(scratch->items.size - start), (uint16_t)event->type};
    fs_buffer_append(&scratch->shared, &added, sizeof added);
}

static void add_private(fs_stream *stream, const fs_event *event, fs_stream_scratch *scratch)
{
    size_t start = scratch->private_bytes.size;
    const fs_layout *layout = fs_event_layout(event->type);
    size_t count = value_count_of(layout, event);
    encode_values(stream, layout, event, count, &scratch->private_bytes);
    fs_private_event added = {.owner = fs_stream_owner_of(event),
                              .position =
                                  (uint32_t)(scratch->shared.size / sizeof(fs_shared_event)),
                              .size = (uint16_t)(scratch->private_bytes.size - start),
                              .value_count = (uint16_t)count};
    fs_buffer_append(&scratch->private_events, &added, sizeof added);
}

void fs_stream_encode_tick(fs_stream *stream, fs_events events, fs_stream_scratch *scratch)
{
    stream->tick = events.tick;
    for (size_t i = 0; i < events.count; i++) {
        fs_audience audience = fs_event_layout(events.items[i].type)->audience;
        if (audience == FS_FOR_ALL)
            add_shared(stream, &events.items[i], scratch);
        else if (audience == FS_FOR_OWNER)
            add_private(stream, &events.items[i], scratch);
    }
    fs_bytes shared = fs_buffer_bytes(&scratch->items);
    size_t shared_count = scratch->shared.size / sizeof(fs_shared_event);
    if (shared_count > 0 && shared.size <= FS_ARRAY_ITEM_BYTES_MAX) {
        scratch->frame.size = 0;
        fs_array_write_frame(&scratch->frame, FS_ARRAY_EVENTS_LAST, events.tick, shared_count,
                             shared);
        shared = fs_buffer_bytes(&scratch->frame);
    }
    const fs_encoded_tick encoded = {.shared = (const void *)scratch->shared.data,
                                     .shared_count = shared_count,
                                     .shared_bytes = shared,
                                     .frame_header_size = shared.size - scratch->items.size,
                                     .private_events = (const void *)scratch->private_events.data,
                                     .private_count =
                                         scratch->private_events.size / sizeof(fs_private_event),
                                     .private_bytes = fs_buffer_bytes(&scratch->private_bytes)};
    fs_history_add(&stream->history, events.tick, &encoded);
    scratch->items.size = scratch->shared.size = 0;
    scratch->private_events.size = scratch->private_bytes.size = 0;
}

fs_event_type fs_stream_event_behind(fs_pool_kind kind)
{
    switch (kind) {
    case FS_CLIPS:
        return FS_EVENT_ACTION;
    case FS_GFX:
        return FS_EVENT_GFX;
    case FS_LOOPING_SOUNDS:
        return FS_EVENT_SFX;
    case FS_HIDDEN_SUBMESHES:
        return FS_EVENT_SUBMESH;
    default:
        return FS_EVENT_SPAWNED;
    }
}

/* [pool, entity, fields...], with nil for each field that is somebody else's. */
void fs_stream_encode_row(fs_stream *stream, fs_pool_kind kind, const void *row, int32_t owner,
                          fs_row_reader reader, fs_buffer *out)
{
    const fs_layout *layout = fs_pool_layout(kind);
    fs_encode_array(out, 2 + layout->field_count);
    fs_encode_int(out, kind);
    fs_encode_int(out, owner);
    for (size_t i = 0; i < layout->field_count; i++) {
        if (fs_audience_takes_in(layout->fields[i].audience, reader == FS_ROW_OWN))
            encode_value(stream, &layout->fields[i], row, reader == FS_ROW_SHARED, out);
        else
            fs_encode_nil(out);
    }
}

void fs_stream_write_snapshot(fs_stream *stream, const fs_world *world, fs_viewer viewer,
                              fs_stream_scratch *scratch, fs_buffer *out)
{
    fs_array_writer writer = {.out = out,
                              .items = &scratch->items,
                              .kind = FS_ARRAY_SNAPSHOT,
                              .number = world->counters.tick - 1};
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &world->pools[kind];
        if (fs_event_set_has(viewer.omitted, fs_stream_event_behind(kind)))
            continue;
        for (size_t i = 0; i < pool->count; i++) {
            const void *row = fs_pool_row(pool, i);
            int32_t owner = fs_pool_owner_of(pool, row);
            bool is_owner = viewer.is_director || (viewer.entity != 0 && viewer.entity == owner);
            if (fs_audience_takes_in(pool->layout->audience, is_owner)) {
                fs_stream_encode_row(stream, kind, row, owner,
                                     is_owner ? FS_ROW_OWN : FS_ROW_OTHERS, &scratch->items);
                fs_array_end_item(&writer);
            }
        }
    }
    fs_array_finish(&writer, FS_ARRAY_SNAPSHOT_LAST);
}
