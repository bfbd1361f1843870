#include "core/requests.h"

#include <inttypes.h>

#include "base/numbers.h"
#include "core/allowance.h"
#include "core/delivery.h"
#include "core/heartbeats.h"
#include "core/join.h"
#include "wire/frame.h"

enum { UNREAD_BYTES_MAX = 64 * 1024 };

/* A client's two clocks each round to a whole tick. */
enum { ROUNDING_TICKS = 2 };

static bool read_message(fs_connection *connection, const fs_layout *layout,
                         const msgpack_object *frame, void *message)
{
    fs_error error;
    if (fs_decode_fields(layout, frame, message, &error))
        return true;
    fs_error_prepend(&error, "%s: ", layout->name);
    fs_connection_fail(connection, FS_FAULT_BAD_FIELD, error.message);
    return false;
}

static void answer_ping(fs_connection *connection, const msgpack_object *frame)
{
    fs_core *core = connection->core;
    fs_ping_message ping;
    if (!read_message(connection, fs_ping_message_layout(), frame, &ping))
        return;
    fs_pong_message pong = {.id = ping.id};
    if (connection->seat) {
        int64_t elapsed_ns =
            (int64_t)(core->now.monotonic_ns - connection->seat->room->slice->last_due_ns);
        pong.tick = connection->seat->room->stream.tick;
        pong.elapsed_us = fs_clamp(elapsed_ns / (int64_t)FS_NS_PER_US, 0, INT32_MAX);
    }
    core->outgoing.size = 0;
    fs_message_write(&core->outgoing, fs_pong_message_layout(), &pong);
    fs_connection_send(connection, fs_buffer_bytes(&core->outgoing));
}

static void take_pong(fs_connection *connection, const msgpack_object *frame)
{
    fs_pong_message pong;
    if (read_message(connection, fs_pong_message_layout(), frame, &pong) && pong.id != FS_ABSENT)
        fs_core_receive_pong(connection, (uint32_t)pong.id);
}

static void take_watch(fs_connection *connection, const msgpack_object *frame)
{
    const fs_seat *seat = connection->seat;
    fs_watch_message watch;
    if (!seat)
        fs_connection_fail(connection, FS_FAULT_NOT_JOINED, "expected a join before a watch");
    else if (read_message(connection, fs_watch_message_layout(), frame, &watch) && seat->view &&
             seat->role == FS_ROLE_SPECTATOR)
        fs_view_wish(seat->view, fs_given_or(watch.entity, 0),
                     (fs_point){fs_given_or(watch.x, 0), fs_given_or(watch.z, 0)});
}

/* It waits for the tick that it names, a second at most, and for the commands before it. */
static int32_t due_tick_of(const fs_seat *seat, int32_t named_tick)
{
    int32_t next_tick = fs_room_next_tick(seat->room);
    int32_t tick = fs_clamp(fs_given_or(named_tick, 0), next_tick,
                            next_tick - 1 + seat->room->core->def.tick_hz);
    return tick > seat->last_due_tick ? tick : seat->last_due_tick;
}

/* A player cannot have seen the room longer ago than its latency explains. */
static void cap_seen_tick(const fs_connection *connection, fs_command *command, int32_t due_tick)
{
    int32_t claimed_tick = command->as.attack.seen_tick;
    int32_t oldest_tick = due_tick - fs_heartbeats_latency_ticks(connection) -
                          fs_delivery_interpolation_ticks(&connection->core->def) - ROUNDING_TICKS;
    if (claimed_tick == FS_ABSENT || claimed_tick >= oldest_tick)
        return;
    command->as.attack.seen_tick = oldest_tick;
    fs_room_note(connection->seat, (fs_evidence){FS_EVIDENCE_CLAIM_CAPPED,
                                                 .as.claim_capped = {.seq = command->seq,
                                                                     .claimed_tick = claimed_tick,
                                                                     .seen_tick = oldest_tick,
                                                                     .applied_tick = due_tick}});
}

/* Once a tick at most, so that a flood cannot swell the match. */
static void note_limit(fs_seat *seat, const fs_command *command)
{
    if (fs_room_next_tick(seat->room) < seat->next_limit_note_tick)
        return;
    seat->next_limit_note_tick = fs_room_next_tick(seat->room) + 1;
    fs_room_note(seat, (fs_evidence){FS_EVIDENCE_LIMITED, .as.limited.seq = command->seq});
}

static fs_answer screen_command(fs_connection *connection, const fs_command *command)
{
    connection->core->stats.commands++;
    if (fs_allowance_take_command(connection->seat))
        return connection->seat->role == FS_ROLE_SPECTATOR ? FS_REFUSED_FORBIDDEN : FS_ACCEPTED;
    connection->core->stats.limited_commands++;
    note_limit(connection->seat, command);
    return FS_REFUSED_RATE_LIMITED;
}

static void hold_command(fs_connection *connection, fs_command *command, int32_t named_tick)
{
    fs_seat *seat = connection->seat;
    fs_answer answer = screen_command(connection, command);
    if (answer != FS_ACCEPTED)
        named_tick = FS_ABSENT;
    int32_t tick = due_tick_of(seat, named_tick);
    if (answer == FS_ACCEPTED && command->by_player && command->kind == FS_COMMAND_ATTACK)
        cap_seen_tick(connection, command, tick);
    if (!fs_seat_hold(seat, command, tick, answer)) {
        note_limit(seat, command);
        fs_connection_fail(connection, FS_FAULT_TOO_MANY_COMMANDS,
                           command->by_player ? "more than 16 KiB of commands wait for their tick"
                                              : "more than 1 MiB of commands wait for their tick");
    } else if (named_tick != FS_ABSENT && named_tick < tick) {
        fs_room_note(seat, (fs_evidence){FS_EVIDENCE_LATE, .as.late = {.seq = command->seq,
                                                                       .meant_tick = named_tick,
                                                                       .applied_tick = tick}});
    }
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
    if (command.seq > 0 && command.seq <= seat->received_seq) {
        /* It is a repeat, so the client may have missed the answer. */
        seat->owes_ack = true;
        return;
    }
    /* Only the server can put a revision on the match's shelf, so nobody else may reload. */
    command.by_player = seat->role != FS_ROLE_DIRECTOR || kind == FS_COMMAND_RELOAD;
    /* The world gives a director's spawn the next id. */
    if (command.by_player || kind == FS_COMMAND_SPAWN)
        command.entity = seat->entity;
    /* A nonce marks the entities of players who joined. */
    if (kind == FS_COMMAND_SPAWN)
        command.as.spawn.nonce = FS_ABSENT;
    hold_command(connection, &command, tick);
}

static bool decode_frame(fs_connection *connection, fs_bytes payload, msgpack_object *frame,
                         fs_text *op)
{
    fs_core *core = connection->core;
    fs_error error;
    bool is_whole = fs_decode(&core->decoder, payload, frame, &error);
    if (is_whole ? fs_object_depth(frame) > core->def.limits.frame_depth
                 : core->decoder.was_too_deep)
        fs_connection_fail_with(connection, FS_FAULT_FRAME_TOO_DEEP,
                                "the frame is nested more than %" PRId32 " deep",
                                core->def.limits.frame_depth);
    else if (!is_whole || !fs_message_op(frame, op, &error))
        fs_connection_fail(connection, FS_FAULT_BAD_FRAME, error.message);
    return !connection->is_closed;
}

static void handle_frame(fs_connection *connection, fs_bytes payload)
{
    msgpack_object frame;
    fs_text op = {0};
    fs_command_kind kind;
    fs_error error;
    if (!fs_core_allow_frame(connection, payload.size) ||
        !decode_frame(connection, payload, &frame, &op))
        return;
    if (fs_command_kind_named(op, &kind)) {
        take_command(connection, &frame, kind);
    } else if (fs_text_is(op, "ping")) {
        answer_ping(connection, &frame);
    } else if (fs_text_is(op, "pong")) {
        take_pong(connection, &frame);
    } else if (fs_text_is(op, "watch")) {
        take_watch(connection, &frame);
    } else if (fs_text_is(op, "leave")) {
        fs_connection_close(connection);
    } else if (!fs_text_is(op, "join")) {
        fs_error_set(&error,
                     "unknown op \"%.*s\"; expected one of join, ping, pong, watch, leave, ",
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
    return !connection->is_closed && !connection->is_moving &&
           (!connection->seat || connection->seat->state == FS_SEAT_STREAMING);
}

/* Returns what is left. */
static fs_bytes handle_frames(fs_connection *connection, fs_bytes in)
{
    while (is_reading(connection)) {
        const fs_bytes whole = in;
        fs_bytes payload;
        fs_error error;
        fs_frame_status status = fs_frame_take_within(
            &in, (size_t)connection->core->def.limits.frame_bytes, &payload, &error);
        if (status == FS_FRAME_PARTIAL)
            break;
        if (status == FS_FRAME_TOO_LARGE)
            fs_connection_fail(connection, FS_FAULT_FRAME_TOO_LARGE, error.message);
        else
            handle_frame(connection, payload);
        /* The room's own core reads the join again. */
        if (connection->is_moving)
            return whole;
    }
    return in;
}

void fs_requests_resume(fs_connection *connection)
{
    fs_buffer *unread = &connection->unread;
    fs_buffer_drop_front(unread,
                         unread->size - handle_frames(connection, fs_buffer_bytes(unread)).size);
    if (unread->size == 0)
        fs_buffer_free(unread);
}

void fs_core_receive(fs_connection *connection, fs_bytes bytes)
{
    connection->core->stats.received_bytes += bytes.size;
    if (connection->is_closed || fs_connection_awaits_result(connection))
        return;
    connection->heard_at = connection->core->ticks;
    if (connection->seat && connection->seat->state == FS_SEAT_STREAMING)
        connection->seat->heard_tick = connection->seat->room->stream.tick;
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
