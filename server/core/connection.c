#include "core/connection.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/room.h"
#include "wire/frame.h"

/* The most that the host is given at once, and so the most that it has to queue. */
enum { WRITE_BYTES_MAX = 64 * 1024 };

fs_connection *fs_connection_create(fs_core *core, void *peer)
{
    fs_connection *connection = fs_alloc(sizeof *connection);
    connection->peer = peer;
    connection->connected_ns = core->now.monotonic_ns;
    fs_connection_link(connection, core);
    core->def.crew->connections++;
    return connection;
}

void fs_connection_link(fs_connection *connection, fs_core *core)
{
    connection->core = core;
    connection->connected_at = connection->heard_at = core->ticks;
    connection->previous = NULL;
    connection->next = core->connections;
    if (core->connections)
        core->connections->previous = connection;
    core->connections = connection;
    core->connection_count++;
}

void fs_core_detach(fs_connection *connection)
{
    fs_core *core = connection->core;
    *(connection->previous ? &connection->previous->next : &core->connections) = connection->next;
    if (connection->next)
        connection->next->previous = connection->previous;
    core->connection_count--;
    connection->core = NULL;
}

void fs_connection_release_placement(fs_connection *connection)
{
    if (connection->placement)
        fs_crew_release(connection->core->def.crew, connection->placement);
    connection->placement = NULL;
}

void fs_connection_take_seat(fs_connection *connection, fs_seat *seat)
{
    seat->connection = connection;
    connection->seat = seat;
    connection->core->stats.clients[seat->role]++;
}

void fs_connection_give_up_seat(fs_connection *connection)
{
    if (!connection->seat)
        return;
    connection->core->stats.clients[connection->seat->role]--;
    connection->seat->connection = NULL;
    connection->seat = NULL;
}

static bool give_to_host(const fs_connection *connection, fs_bytes bytes)
{
    connection->core->stats.sent_bytes += bytes.size;
    return connection->core->def.host.send(connection->peer, bytes);
}

static void note_drop(const fs_connection *connection, const char *error)
{
    if (connection->seat)
        fs_room_note(connection->seat,
                     (fs_evidence){FS_EVIDENCE_DROPPED, .as.dropped.error = fs_text_of(error)});
}

void fs_core_disconnect(fs_connection *connection)
{
    note_drop(connection, "");
    fs_connection_give_up_seat(connection);
    fs_connection_release_placement(connection);
    connection->core->def.crew->connections--;
    fs_core_detach(connection);
    fs_buffer_free(&connection->unread);
    fs_buffer_free(&connection->result);
    fs_buffer_free(&connection->backlog);
    free(connection);
}

/* Writes end between frames, so that an `error` can always follow what has been sent. */
static size_t next_write_size(fs_bytes frames)
{
    if (frames.size <= WRITE_BYTES_MAX)
        return frames.size;
    size_t size = 0;
    while (size + FS_FRAME_BYTES_MAX <= WRITE_BYTES_MAX)
        size += FS_FRAME_PREFIX_BYTES +
                (size_t)fs_get_big_endian(frames.data + size, FS_FRAME_PREFIX_BYTES);
    return size;
}

/* Returns what the host could not be given. */
static fs_bytes send_until_congested(fs_connection *connection, fs_bytes frames)
{
    while (frames.size > 0 && !connection->is_congested) {
        fs_bytes write = {frames.data, next_write_size(frames)};
        connection->is_congested = !give_to_host(connection, write);
        fs_bytes_skip(&frames, write.size);
    }
    return frames;
}

static void send_or_hold(fs_connection *connection, fs_bytes frames)
{
    fs_bytes rest = send_until_congested(connection, frames);
    fs_buffer_append(&connection->backlog, rest.data, rest.size);
}

void fs_connection_send(fs_connection *connection, fs_bytes frames)
{
    if (connection->is_closed)
        return;
    send_or_hold(connection, frames);
    int32_t bytes_max = connection->core->def.limits.queue_bytes;
    if (connection->backlog.size - connection->exempt_bytes > (size_t)bytes_max)
        fs_connection_fail_with(
            connection, FS_FAULT_SLOW_READER,
            "more than %" PRId32 " bytes wait to be sent; the client is not reading", bytes_max);
}

void fs_connection_send_snapshot(fs_connection *connection, fs_bytes frames)
{
    send_or_hold(connection, frames);
    connection->exempt_bytes = connection->backlog.size;
}

void fs_core_drained(fs_connection *connection)
{
    connection->is_congested = false;
    connection->heard_at = connection->core->ticks;
    fs_buffer *backlog = &connection->backlog;
    size_t sent = backlog->size - send_until_congested(connection, fs_buffer_bytes(backlog)).size;
    fs_buffer_drop_front(backlog, sent);
    connection->exempt_bytes -= sent < connection->exempt_bytes ? sent : connection->exempt_bytes;
}

static void close_as(fs_connection *connection, const char *error_code)
{
    if (connection->is_closed)
        return;
    connection->is_closed = true;
    if (connection->seat)
        connection->seat->may_resume = false;
    fs_connection_give_up_seat(connection);
    fs_buffer_free(&connection->backlog);
    connection->exempt_bytes = 0;
    connection->core->def.host.close(connection->peer, error_code);
}

void fs_connection_close(fs_connection *connection)
{
    close_as(connection, "");
}

static void send_backlog(const fs_connection *connection)
{
    give_to_host(connection, fs_buffer_bytes(&connection->backlog));
}

void fs_connection_close_with(fs_connection *connection, fs_bytes frames)
{
    fs_buffer_append(&connection->backlog, frames.data, frames.size);
    send_backlog(connection);
    fs_connection_close(connection);
}

void fs_connection_fail(fs_connection *connection, fs_fault fault, const char *explanation)
{
    if (connection->is_closed)
        return;
    connection->core->stats.faults[fault]++;
    note_drop(connection, fs_fault_code(fault));
    if (fault == FS_FAULT_TIMEOUT || fault == FS_FAULT_SLOW_READER || fault == FS_FAULT_REPLACED)
        fs_connection_give_up_seat(connection);
    connection->backlog.size = 0;
    fs_message_write_fault(&connection->backlog, fault, explanation);
    send_backlog(connection);
    close_as(connection, fs_fault_code(fault));
}

void fs_connection_fail_with(fs_connection *connection, fs_fault fault, const char *format, ...)
{
    fs_error explanation;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(explanation.message, sizeof explanation.message, format, arguments);
    va_end(arguments);
    fs_connection_fail(connection, fault, explanation.message);
}

void fs_core_refuse(fs_connection *connection, fs_fault fault, const char *explanation)
{
    fs_connection_fail(connection, fault, explanation);
}
