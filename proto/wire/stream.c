#include "wire/stream.h"

#include <stdlib.h>

#include "data/encode.h"
#include "wire/array_frames.h"

void fs_stream_free(fs_stream *stream)
{
    fs_string_table_free(&stream->strings);
    fs_buffer_free(&stream->scratch);
    fs_buffer_free(&stream->new_strings);
    fs_buffer_free(&stream->shared);
    free(stream->private_events);
}

/* Only shared events add names: the table goes to everyone, so it must give no secret away. */
static void encode_value(fs_stream *stream, const fs_field *field, const void *owner,
                         bool is_shared)
{
    if (field->type == FS_FIELD_NAME || field->type == FS_FIELD_ENUM || field->type == FS_FIELD_ROW)
        fs_string_table_encode(&stream->strings, &stream->scratch, fs_field_text(field, owner),
                               is_shared);
    else
        fs_encode_field(&stream->scratch, field, owner);
}

static bool is_blank(const fs_field *field, const void *owner)
{
    if (fs_field_is_text(field))
        return fs_field_text(field, owner).size == 0;
    return field->type != FS_FIELD_ENUM && fs_field_number(field, owner) == 0;
}

/* [type, entity, fields...], with its position first if it is private, and no blanks at its end. */
static void encode_event(fs_stream *stream, const fs_event *event, const size_t *position)
{
    const fs_layout *layout = fs_event_layout(event->type);
    size_t count = layout->field_count;
    while (count > 0 && is_blank(&layout->fields[count - 1], &event->as))
        count--;
    fs_encode_array(&stream->scratch, (position ? 3 : 2) + count);
    if (position)
        fs_encode_int(&stream->scratch, (int64_t)*position);
    fs_encode_int(&stream->scratch, event->type);
    fs_encode_int(&stream->scratch, event->entity);
    for (size_t i = 0; i < count; i++)
        encode_value(stream, &layout->fields[i], &event->as, !position);
}

static fs_array_writer writer_of(fs_stream *stream, fs_buffer *out, fs_array_kind kind,
                                 int32_t tick)
{
    return (fs_array_writer){.out = out, .items = &stream->scratch, .kind = kind, .number = tick};
}

void fs_stream_encode_tick(fs_stream *stream, fs_events events)
{
    size_t old_string_count = stream->strings.by_name.count;
    stream->tick = events.tick;
    stream->shared_count = stream->private_count = 0;
    fs_buffer_clear(&stream->shared);
    fs_buffer_clear(&stream->new_strings);
    stream->private_events = fs_grow(stream->private_events, &stream->private_capacity,
                                     events.count, sizeof(fs_private_event));

    fs_array_writer writer = writer_of(stream, &stream->shared, FS_ARRAY_EVENTS, events.tick);
    for (size_t i = 0; i < events.count; i++) {
        const fs_event *event = &events.items[i];
        fs_audience audience = fs_event_layout(event->type)->audience;
        if (audience == FS_FOR_ALL) {
            encode_event(stream, event, NULL);
            fs_array_end_item(&writer);
            stream->shared_count++;
        } else if (audience == FS_FOR_OWNER) {
            stream->private_events[stream->private_count++] =
                (fs_private_event){event, stream->shared_count};
        }
    }
    fs_array_finish(&writer, FS_ARRAY_EVENTS_LAST);
    fs_string_table_write(&stream->strings, old_string_count, &stream->new_strings,
                          &stream->scratch);
}

static bool is_told(fs_viewer viewer, const fs_event *event)
{
    bool is_directors = event->type == FS_EVENT_REJECTED && event->as.rejected.by_director;
    return viewer.is_director ||
           (viewer.entity != 0 && viewer.entity == event->entity && !is_directors);
}

static void write_private(fs_stream *stream, const fs_private_part *own, fs_buffer *out)
{
    fs_array_writer writer = writer_of(stream, out, FS_ARRAY_PRIVATE, stream->tick);
    for (size_t i = 0; i < stream->private_count; i++) {
        const fs_private_event *next = &stream->private_events[i];
        if (is_told(own->viewer, next->event)) {
            encode_event(stream, next->event, &next->position);
            fs_array_end_item(&writer);
        }
    }
    for (size_t i = 0; i < own->refusal_count; i++) {
        encode_event(stream, &own->refusals[i], &stream->shared_count);
        fs_array_end_item(&writer);
    }
    if (own->seq > 0) {
        fs_encode_int(&stream->scratch, own->seq);
        fs_array_end_item(&writer);
    }
    if (writer.count > 0)
        fs_array_finish(&writer, FS_ARRAY_PRIVATE);
}

void fs_stream_write_tick(fs_stream *stream, const fs_private_part *own, bool even_if_empty,
                          fs_buffer *out)
{
    size_t start = out->size;
    fs_buffer_append(out, stream->new_strings.data, stream->new_strings.size);
    write_private(stream, own, out);
    if (even_if_empty || stream->shared_count > 0 || out->size > start)
        fs_buffer_append(out, stream->shared.data, stream->shared.size);
}

static bool may_see(fs_audience audience, bool is_owner)
{
    return audience == FS_FOR_ALL || (audience == FS_FOR_OWNER && is_owner);
}

/* [pool, entity, fields...], with nil for each field that is somebody else's. */
static void encode_row(fs_stream *stream, fs_pool_kind kind, const void *row, int32_t owner,
                       bool is_owner)
{
    const fs_layout *layout = fs_pool_layout(kind);
    fs_encode_array(&stream->scratch, 2 + layout->field_count);
    fs_encode_int(&stream->scratch, kind);
    fs_encode_int(&stream->scratch, owner);
    for (size_t i = 0; i < layout->field_count; i++) {
        if (may_see(layout->fields[i].audience, is_owner))
            encode_value(stream, &layout->fields[i], row, false);
        else
            fs_encode_nil(&stream->scratch);
    }
}

void fs_stream_write_snapshot(fs_stream *stream, const fs_world *world, fs_viewer viewer,
                              fs_buffer *out)
{
    fs_string_table_write(&stream->strings, 0, out, &stream->scratch);
    fs_array_writer writer = writer_of(stream, out, FS_ARRAY_SNAPSHOT, world->counters.tick - 1);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &world->pools[kind];
        for (size_t i = 0; i < pool->count; i++) {
            const void *row = fs_pool_row(pool, i);
            int32_t owner = fs_pool_owner_of(pool, row);
            bool is_owner = viewer.is_director || (viewer.entity != 0 && viewer.entity == owner);
            if (may_see(pool->layout->audience, is_owner)) {
                encode_row(stream, kind, row, owner, is_owner);
                fs_array_end_item(&writer);
            }
        }
    }
    fs_array_finish(&writer, FS_ARRAY_SNAPSHOT_LAST);
}
