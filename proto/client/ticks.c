#include "client/ticks.h"

#include "data/encode.h"
#include "wire/array_frames.h"

typedef void event_callback(void *user, const fs_client_event *event);
typedef bool item_deliverer(fs_session *session, int32_t tick, msgpack_object_array items);

void fs_ticks_forget(fs_session *session)
{
    fs_buffer_clear(&session->early_rows);
    fs_buffer_clear(&session->early_events);
    fs_buffer_clear(&session->private_items);
    session->private_bytes_done = 0;
    session->shared_events_done = 0;
}

static bool deliver(fs_session *session, event_callback *callback, const fs_wire_layouts *layouts,
                    int32_t tick, msgpack_object_array values)
{
    if (!callback)
        return true;
    fs_decoded_event event;
    if (!fs_dictionary_decode(&session->dictionary, layouts, tick, values, &event))
        return false;
    if (event.view.type)
        callback(session->def.user, &event.view);
    return true;
}

/* Delivers the private events that come before the next shared one. At the end of a tick that is
 * all that are left, and the acknowledgement too. */
static bool deliver_private(fs_session *session, int32_t tick, bool is_end_of_tick)
{
    while (session->private_bytes_done < session->private_items.size) {
        fs_bytes in = fs_buffer_bytes(&session->private_items);
        fs_bytes_skip(&in, session->private_bytes_done);
        msgpack_object item;
        fs_error error;
        int64_t number;
        if (!fs_decode_next(&session->private_decoder, &in, &item, &error))
            return false;
        bool is_event = item.type == MSGPACK_OBJECT_ARRAY && item.via.array.size > 0;
        if (!fs_object_number(is_event ? &item.via.array.ptr[0] : &item, &number) || number < 0 ||
            number > INT32_MAX)
            return false;
        if (!is_end_of_tick && (!is_event || number > session->shared_events_done))
            return true;
        session->private_bytes_done = session->private_items.size - in.size;
        if (is_event) {
            msgpack_object_array values = {item.via.array.size - 1, item.via.array.ptr + 1};
            if (!deliver(session, session->def.on_event, &session->dictionary.events, tick, values))
                return false;
        } else if (session->def.on_ack) {
            session->def.on_ack(session->def.user, (int32_t)number);
        }
    }
    return true;
}

static bool deliver_events(fs_session *session, int32_t tick, msgpack_object_array events)
{
    for (uint32_t i = 0; session->def.on_event && i < events.size; i++) {
        if (events.ptr[i].type != MSGPACK_OBJECT_ARRAY || !deliver_private(session, tick, false) ||
            !deliver(session, session->def.on_event, &session->dictionary.events, tick,
                     events.ptr[i].via.array))
            return false;
        session->shared_events_done++;
    }
    return true;
}

static bool deliver_rows(fs_session *session, int32_t tick, msgpack_object_array rows)
{
    for (uint32_t i = 0; i < rows.size; i++)
        if (rows.ptr[i].type != MSGPACK_OBJECT_ARRAY ||
            !deliver(session, session->def.on_row, &session->dictionary.rows, tick,
                     rows.ptr[i].via.array))
            return false;
    return true;
}

/* A connection may end in the middle of a tick, which is then sent again whole. */
static bool hold_early(fs_buffer *held, msgpack_object_array items)
{
    fs_encode_object(held, &(msgpack_object){.type = MSGPACK_OBJECT_ARRAY, .via.array = items});
    return held->size <= FS_HELD_BYTES_MAX;
}

static bool deliver_early(fs_session *session, int32_t tick, const fs_buffer *held,
                          item_deliverer *deliver_items)
{
    for (fs_bytes in = fs_buffer_bytes(held); in.size > 0;) {
        msgpack_object items;
        fs_error error;
        if (!fs_decode_next(&session->early_decoder, &in, &items, &error) ||
            !deliver_items(session, tick, items.via.array))
            return false;
    }
    return true;
}

static bool deliver_whole(fs_session *session, int32_t tick, msgpack_object_array last_items,
                          item_deliverer *deliver_last)
{
    session->tick = tick;
    bool ok = deliver_early(session, tick, &session->early_rows, deliver_rows) &&
              deliver_early(session, tick, &session->early_events, deliver_events) &&
              deliver_last(session, tick, last_items) && deliver_private(session, tick, true);
    fs_ticks_forget(session);
    return ok;
}

static void finish_joining(fs_session *session)
{
    if (session->state != FS_CLIENT_JOINING || !session->is_welcomed)
        return;
    session->state = FS_CLIENT_JOINED;
    if (session->hooks.on_joined)
        session->hooks.on_joined(session->def.user);
}

static bool end_tick(fs_session *session, int32_t tick, msgpack_object_array events)
{
    if (!deliver_whole(session, tick, events, deliver_events))
        return false;
    if (!session->welcome.has_snapshot && tick >= session->welcome.tick)
        finish_joining(session);
    return true;
}

static bool end_snapshot(fs_session *session, int32_t tick, msgpack_object_array rows)
{
    if (session->hooks.on_snapshot_start)
        session->hooks.on_snapshot_start(session->def.user);
    if (!deliver_whole(session, tick, rows, deliver_rows))
        return false;
    finish_joining(session);
    return true;
}

static bool read_own_state(fs_session *session, msgpack_object_array items)
{
    if (items.size == 0 || items.ptr[0].type != MSGPACK_OBJECT_BIN)
        return false;
    msgpack_object_bin state = items.ptr[0].via.bin;
    if (session->hooks.on_own_state)
        session->hooks.on_own_state(session->def.user,
                                    (fs_bytes){(const uint8_t *)state.ptr, state.size});
    return true;
}

static bool hold_private(fs_session *session, msgpack_object_array items)
{
    for (uint32_t i = 0; i < items.size; i++)
        fs_encode_object(&session->private_items, &items.ptr[i]);
    return session->private_items.size <= FS_HELD_BYTES_MAX;
}

bool fs_ticks_read(fs_session *session, msgpack_object_array frame)
{
    int64_t kind;
    int64_t number;
    if (frame.size == 0 || !fs_object_number(&frame.ptr[0], &kind))
        return false;
    if (kind > FS_ARRAY_OWN_STATE)
        return true;
    if (frame.size < 2 || !fs_object_number(&frame.ptr[1], &number) || number < 0 ||
        number > INT32_MAX)
        return false;
    msgpack_object_array items = {frame.size - 2, frame.ptr + 2};
    switch (kind) {
    case FS_ARRAY_EVENTS:
        return hold_early(&session->early_events, items);
    case FS_ARRAY_SNAPSHOT:
        return hold_early(&session->early_rows, items);
    case FS_ARRAY_EVENTS_LAST:
        return end_tick(session, (int32_t)number, items);
    case FS_ARRAY_PRIVATE:
        return hold_private(session, items);
    case FS_ARRAY_STRINGS:
        return fs_dictionary_read_strings(&session->dictionary, (int32_t)number, items);
    case FS_ARRAY_SNAPSHOT_LAST:
        return end_snapshot(session, (int32_t)number, items);
    case FS_ARRAY_OWN_STATE:
        return read_own_state(session, items);
    default:
        return true;
    }
}
