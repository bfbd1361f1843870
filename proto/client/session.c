#include "client/session.h"

#include <stdlib.h>

#include "data/encode.h"
#include "wire/array_frames.h"
#include "wire/messages.h"

/* What a server may make a client hold on to. */
enum { HELD_BYTES_MAX = 16 * 1024 * 1024 };

typedef void event_callback(void *user, const fs_client_event *event);

void fs_session_free(fs_session *session)
{
    free(session->forms);
    fs_buffer_free(&session->rules);
    fs_buffer_free(&session->unread);
    fs_buffer_free(&session->private_items);
    fs_decoder_free(&session->decoder);
    fs_decoder_free(&session->private_decoder);
    fs_dictionary_free(&session->dictionary);
}

void fs_session_close(fs_session *session, const char *code, const char *message)
{
    if (session->state == FS_CLIENT_CLOSED)
        return;
    session->state = FS_CLIENT_CLOSED;
    session->error_code = fs_label_of(fs_text_of(code));
    fs_error_set(&session->error, "%s", message);
}

static bool read_welcome(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_welcome_message welcome;
    if (!fs_decode_fields(fs_welcome_message_layout(), frame, &welcome, error))
        return false;
    session->entity = welcome.entity;
    session->tick = welcome.tick;
    session->tick_hz = welcome.tick_hz;
    session->match = fs_label_of(welcome.match);
    session->resume_token = fs_label_of(welcome.resume);
    return true;
}

static bool read_fault(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_error_message fault;
    if (!fs_decode_fields(fs_error_message_layout(), frame, &fault, error))
        return false;
    fs_error_set(error, "%.*s", FS_TEXT_ARGS(fault.message));
    fs_label code = fs_label_of(fault.code);
    fs_session_close(session, code.text, error->message);
    return true;
}

static bool read_result(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_result_message result;
    if (!fs_decode_fields(fs_result_message_layout(), frame, &result, error))
        return false;
    session->result = fs_phrase_of(result.result);
    fs_error_set(error, "the match has ended%s%s", result.result.size ? ": " : "",
                 session->result.text);
    fs_session_close(session, "ended", error->message);
    return true;
}

static bool read_form_names(fs_session *session, fs_error *error)
{
    msgpack_object rules;
    if (!fs_decode(&session->private_decoder, fs_buffer_bytes(&session->rules), &rules, error))
        return false;
    const msgpack_object *forms = fs_object_get(&rules, "forms");
    if (!forms || forms->type != MSGPACK_OBJECT_MAP)
        return fs_fail(error, "expected rules with forms");
    free(session->forms);
    session->form_count = 0;
    session->forms = fs_alloc(forms->via.map.size * sizeof(fs_label));
    for (uint32_t i = 0; i < forms->via.map.size; i++) {
        fs_text name;
        if (!fs_object_text(&forms->via.map.ptr[i].key, &name) || name.size > FS_NAME_BYTES_MAX ||
            !fs_text_is_clean(name))
            return fs_fail(error, "expected a form's name");
        session->forms[session->form_count++] = fs_label_of(name);
    }
    return true;
}

static bool read_rules_part(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    const msgpack_object *part = fs_object_get(frame, "part");
    const msgpack_object *last = fs_object_get(frame, "last");
    if (!part || part->type != MSGPACK_OBJECT_BIN || !last ||
        last->type != MSGPACK_OBJECT_BOOLEAN || session->rules.size > HELD_BYTES_MAX)
        return fs_fail(error, "expected a part of the rules");
    if (session->has_all_rules)
        session->rules.size = 0;
    fs_buffer_append(&session->rules, part->via.bin.ptr, part->via.bin.size);
    session->has_all_rules = last->via.boolean;
    return !session->has_all_rules || read_form_names(session, error);
}

static bool read_message(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_text op;
    if (!fs_message_op(frame, &op, error))
        return false;
    if (fs_text_is(op, "welcome"))
        return read_welcome(session, frame, error);
    if (fs_text_is(op, "layouts"))
        return fs_dictionary_read_layouts(&session->dictionary, frame) ||
               fs_fail(error, "the layouts are malformed");
    if (fs_text_is(op, "rules"))
        return read_rules_part(session, frame, error);
    if (fs_text_is(op, "result"))
        return read_result(session, frame, error);
    if (fs_text_is(op, "error"))
        return read_fault(session, frame, error);
    return true;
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

static bool read_events(fs_session *session, int32_t tick, msgpack_object_array events,
                        bool is_last)
{
    for (uint32_t i = 0; session->def.on_event && i < events.size; i++) {
        if (events.ptr[i].type != MSGPACK_OBJECT_ARRAY || !deliver_private(session, tick, false) ||
            !deliver(session, session->def.on_event, &session->dictionary.events, tick,
                     events.ptr[i].via.array))
            return false;
        session->shared_events_done++;
    }
    if (!is_last)
        return true;
    session->tick = tick;
    bool ok = deliver_private(session, tick, true);
    fs_buffer_clear(&session->private_items);
    session->private_bytes_done = 0;
    session->shared_events_done = 0;
    return ok;
}

static bool read_snapshot(fs_session *session, int32_t tick, msgpack_object_array rows,
                          bool is_last)
{
    for (uint32_t i = 0; i < rows.size; i++)
        if (rows.ptr[i].type != MSGPACK_OBJECT_ARRAY ||
            !deliver(session, session->def.on_snapshot, &session->dictionary.rows, tick,
                     rows.ptr[i].via.array))
            return false;
    if (is_last && session->state == FS_CLIENT_JOINING)
        session->state = FS_CLIENT_JOINED;
    return true;
}

static bool hold_private(fs_session *session, msgpack_object_array items)
{
    for (uint32_t i = 0; i < items.size; i++)
        fs_encode_object(&session->private_items, &items.ptr[i]);
    return session->private_items.size <= HELD_BYTES_MAX;
}

static bool read_array(fs_session *session, msgpack_object_array frame)
{
    int64_t kind;
    int64_t number;
    if (frame.size < 2 || !fs_object_number(&frame.ptr[0], &kind) ||
        !fs_object_number(&frame.ptr[1], &number) || number < 0 || number > INT32_MAX)
        return false;
    msgpack_object_array items = {frame.size - 2, frame.ptr + 2};
    switch (kind) {
    case FS_ARRAY_EVENTS:
    case FS_ARRAY_EVENTS_LAST:
        return read_events(session, (int32_t)number, items, kind == FS_ARRAY_EVENTS_LAST);
    case FS_ARRAY_PRIVATE:
        return hold_private(session, items);
    case FS_ARRAY_STRINGS:
        return fs_dictionary_read_strings(&session->dictionary, (int32_t)number, items);
    case FS_ARRAY_SNAPSHOT:
    case FS_ARRAY_SNAPSHOT_LAST:
        return read_snapshot(session, (int32_t)number, items, kind == FS_ARRAY_SNAPSHOT_LAST);
    default:
        return true;
    }
}

static bool read_frame(fs_session *session, fs_bytes payload, fs_error *error)
{
    msgpack_object frame;
    session->frames_received++;
    if (!fs_decode(&session->decoder, payload, &frame, error))
        return false;
    if (frame.type != MSGPACK_OBJECT_ARRAY)
        return read_message(session, &frame, error);
    return read_array(session, frame.via.array) || fs_fail(error, "a frame of events is malformed");
}

void fs_session_receive(fs_session *session, fs_bytes bytes)
{
    session->bytes_received += bytes.size;
    fs_buffer_append(&session->unread, bytes.data, bytes.size);
    fs_bytes in = fs_buffer_bytes(&session->unread);
    while (session->state != FS_CLIENT_CLOSED) {
        fs_bytes payload;
        fs_error error;
        fs_frame_status status = fs_frame_take(&in, &payload, &error);
        if (status == FS_FRAME_PARTIAL)
            break;
        if (status != FS_FRAME_WHOLE || !read_frame(session, payload, &error)) {
            fs_error_prepend(&error, "this is not a formshift stream: ");
            fs_session_close(session, "bad_stream", error.message);
        }
    }
    fs_buffer_drop_front(&session->unread, session->unread.size - in.size);
}
