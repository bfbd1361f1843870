#include "core/requests.h"

#include "core/join.h"
#include "core/room.h"
#include "wire/frame.h"

enum { UNREAD_BYTES_MAX = 64 * 1024 };

static void answer_ping(fs_connection *connection)
{
    fs_pong_message pong = {.tick = connection->seat ? connection->seat->room->stream.tick : 0,
                            .id = FS_ABSENT};
    fs_buffer *frame = &connection->core->outgoing;
    frame->size = 0;
    fs_message_write(frame, fs_pong_message_layout(), &pong);
    fs_connection_send(connection, fs_buffer_bytes(frame));
}

static void take_command(fs_connection *connection, const msgpack_object *frame,
                         fs_command_kind kind)
{
    fs_seat *seat = connection->seat;
    fs_command command;
    int32_t tick;
    fs_error error;
    if (!seat) {
        fs_connection_fail(connection, FS_FAULT_NOT_JOINED, "expected a join before any command");
        return;
    }
    if (!fs_message_read_command(frame, kind, &command, &tick, &error)) {
        fs_connection_fail(connection, FS_FAULT_BAD_FIELD, error.message);
        return;
    }
    command.by_player = seat->role != FS_ROLE_DIRECTOR;
    /* The world gives a director's spawn the next id. */
    if (command.by_player || kind == FS_COMMAND_SPAWN)
        command.entity = seat->entity;
    int32_t latest = seat->room->stream.tick + connection->core->def.tick_hz;
    /* Only the server can put a revision on the match's shelf, so nobody else may reload. */
    command.by_player |= kind == FS_COMMAND_RELOAD;
    if (!fs_seat_hold(seat, &command, tick < latest ? fs_given_or(tick, 0) : latest))
        fs_connection_fail(connection, FS_FAULT_TOO_MANY_COMMANDS,
                           command.by_player ? "more than 16 KiB of commands wait for their tick"
                                             : "more than 1 MiB of commands wait for their tick");
}

static void handle_frame(fs_connection *connection, fs_bytes payload)
{
    msgpack_object frame;
    fs_text op;
    fs_command_kind kind;
    fs_error error;
    if (!fs_decode(&connection->core->decoder, payload, &frame, &error) ||
        !fs_message_op(&frame, &op, &error)) {
        fs_connection_fail(connection, FS_FAULT_BAD_FRAME, error.message);
    } else if (fs_command_kind_named(op, &kind)) {
        take_command(connection, &frame, kind);
    } else if (fs_text_is(op, "ping")) {
        answer_ping(connection);
    } else if (fs_text_is(op, "leave")) {
        fs_connection_close(connection);
    } else if (!fs_text_is(op, "join")) {
        fs_error_set(&error, "unknown op \"%.*s\"; expected one of join, ping, leave, ",
                     FS_TEXT_ARGS(op));
        fs_command_append_names(&error);
        fs_connection_fail(connection, FS_FAULT_UNKNOWN_OP, error.message);
    } else if (connection->seat) {
        fs_connection_fail(connection, FS_FAULT_ALREADY_JOINED, "a connection can join only once");
    } else {
        fs_join(connection, &frame);
    }
}

/* Between its join and its welcome, what a client sends stays unread. So answers keep their order.
 */
static bool is_reading(const fs_connection *connection)
{
    return !connection->is_closed &&
           (!connection->seat || connection->seat->state == FS_SEAT_STREAMING);
}

/* Returns what is left. */
static fs_bytes handle_frames(fs_connection *connection, fs_bytes in)
{
    while (is_reading(connection)) {
        fs_bytes payload;
        fs_error error;
        fs_frame_status status = fs_frame_take(&in, &payload, &error);
        if (status == FS_FRAME_PARTIAL)
            break;
        if (status == FS_FRAME_TOO_LARGE)
            fs_connection_fail(connection, FS_FAULT_FRAME_TOO_LARGE, error.message);
        else
            handle_frame(connection, payload);
    }
    return in;
}

void fs_requests_resume(fs_connection *connection)
{
    fs_buffer *unread = &connection->unread;
    fs_buffer_drop_front(unread,
                         unread->size - handle_frames(connection, fs_buffer_bytes(unread)).size);
}

void fs_core_receive(fs_connection *connection, fs_bytes bytes)
{
    if (connection->is_closed || fs_connection_awaits_result(connection))
        return;
    /* Most reads hold whole frames, and are never copied. */
    bool had_none = connection->unread.size == 0;
    if (had_none)
        bytes = handle_frames(connection, bytes);
    fs_buffer_append(&connection->unread, bytes.data, bytes.size);
    if (!had_none)
        fs_requests_resume(connection);
    if (connection->unread.size > UNREAD_BYTES_MAX)
        fs_connection_fail(connection, FS_FAULT_TOO_MANY_COMMANDS,
                           "more than 64 KiB came before the welcome");
}
