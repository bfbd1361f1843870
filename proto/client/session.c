#include "client/session.h"

#include <stdlib.h>

#include "client/ticks.h"

void fs_session_free(fs_session *session)
{
    free(session->forms);
    fs_buffer_free(&session->rules);
    fs_buffer_free(&session->prediction_rules);
    fs_arena_free(&session->welcome_text);
    fs_buffer_free(&session->early_rows);
    fs_buffer_free(&session->early_events);
    fs_decoder_free(&session->early_decoder);
    fs_buffer_free(&session->unread);
    fs_buffer_free(&session->private_items);
    fs_decoder_free(&session->decoder);
    fs_decoder_free(&session->private_decoder);
    fs_dictionary_free(&session->dictionary);
}

void fs_session_restart(fs_session *session)
{
    fs_ticks_forget(session);
    fs_buffer_clear(&session->unread);
    fs_buffer_clear(&session->rules);
    fs_buffer_clear(&session->prediction_rules);
    fs_dictionary_free(&session->dictionary);
    session->state = FS_CLIENT_JOINING;
    session->is_welcomed = false;
    session->error_code = (fs_label){0};
    session->error.message[0] = '\0';
}

void fs_session_close(fs_session *session, const char *code, const char *message)
{
    if (session->state == FS_CLIENT_CLOSED)
        return;
    session->state = FS_CLIENT_CLOSED;
    session->error_code = fs_label_of(fs_text_of(code));
    fs_error_set(&session->error, "%s", message);
}

static void keep_welcome(fs_session *session, fs_welcome_message welcome)
{
    const fs_layout *layout = fs_welcome_message_layout();
    fs_arena_free(&session->welcome_text);
    welcome.has_snapshot = fs_given_or(welcome.has_snapshot, true);
    for (size_t i = 0; i < layout->field_count; i++) {
        void *value = fs_field_at(&layout->fields[i], &welcome);
        if (fs_field_is_text(&layout->fields[i]))
            *(fs_text *)value = fs_text_copy(&session->welcome_text, *(fs_text *)value);
        else
            *(int32_t *)value = fs_given_or(*(int32_t *)value, 0);
    }
    session->welcome = welcome;
}

static bool read_welcome(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_welcome_message welcome;
    if (!fs_decode_fields(fs_welcome_message_layout(), frame, &welcome, error))
        return false;
    session->entity = welcome.entity;
    session->is_welcomed = true;
    session->tick_hz = welcome.tick_hz;
    session->match = fs_label_of(welcome.match);
    session->resume_token = fs_label_of(welcome.resume);
    keep_welcome(session, welcome);
    if (session->hooks.on_welcome)
        session->hooks.on_welcome(session->def.user);
    return true;
}

static bool read_ping(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_ping_message ping;
    if (!fs_decode_fields(fs_ping_message_layout(), frame, &ping, error))
        return false;
    if (session->hooks.on_ping)
        session->hooks.on_ping(session->def.user, ping.id);
    return true;
}

static bool read_pong(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_pong_message pong;
    if (!fs_decode_fields(fs_pong_message_layout(), frame, &pong, error))
        return false;
    if (session->hooks.on_pong)
        session->hooks.on_pong(session->def.user, &pong);
    return true;
}

static bool read_draining(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    fs_draining_message notice;
    if (!fs_decode_fields(fs_draining_message_layout(), frame, &notice, error))
        return false;
    if (session->hooks.on_draining)
        session->hooks.on_draining(session->def.user, fs_given_or(notice.seconds, 0));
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

static bool add_part(fs_buffer *whole, const msgpack_object *frame, bool *is_last, fs_error *error)
{
    const msgpack_object *part = fs_object_get(frame, "part");
    const msgpack_object *last = fs_object_get(frame, "last");
    if (!part || part->type != MSGPACK_OBJECT_BIN || !last ||
        last->type != MSGPACK_OBJECT_BOOLEAN || whole->size > FS_HELD_BYTES_MAX)
        return fs_fail(error, "expected a part of the rules");
    fs_buffer_append(whole, part->via.bin.ptr, part->via.bin.size);
    *is_last = last->via.boolean;
    return true;
}

static bool read_rules_part(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    if (session->has_all_rules)
        session->rules.size = 0;
    if (!add_part(&session->rules, frame, &session->has_all_rules, error))
        return false;
    if (!session->has_all_rules)
        return true;
    if (!read_form_names(session, error))
        return false;
    if (session->hooks.on_rules)
        session->hooks.on_rules(session->def.user, fs_buffer_bytes(&session->rules));
    return true;
}

static bool read_prediction_part(fs_session *session, const msgpack_object *frame, fs_error *error)
{
    bool is_last;
    if (!add_part(&session->prediction_rules, frame, &is_last, error))
        return false;
    if (!is_last)
        return true;
    if (session->hooks.on_prediction_rules)
        session->hooks.on_prediction_rules(session->def.user,
                                           fs_buffer_bytes(&session->prediction_rules));
    fs_buffer_free(&session->prediction_rules);
    return true;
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
    if (fs_text_is(op, "prediction"))
        return read_prediction_part(session, frame, error);
    if (fs_text_is(op, "ping"))
        return read_ping(session, frame, error);
    if (fs_text_is(op, "pong"))
        return read_pong(session, frame, error);
    if (fs_text_is(op, "draining"))
        return read_draining(session, frame, error);
    if (fs_text_is(op, "result"))
        return read_result(session, frame, error);
    if (fs_text_is(op, "error"))
        return read_fault(session, frame, error);
    return true;
}

static bool read_frame(fs_session *session, fs_bytes payload, fs_error *error)
{
    msgpack_object frame;
    session->frames_received++;
    if (session->hooks.sift) {
        payload = session->hooks.sift(session->def.user, payload);
        if (payload.size == 0)
            return true;
    }
    if (!fs_decode(&session->decoder, payload, &frame, error))
        return false;
    if (frame.type != MSGPACK_OBJECT_ARRAY)
        return read_message(session, &frame, error);
    return fs_ticks_read(session, frame.via.array) ||
           fs_fail(error, "a frame of events is malformed");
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
