/* A connection's lifetime, and its way out: sending at the socket's pace, and closing. */
#ifndef FS_CORE_CONNECTION_H
#define FS_CORE_CONNECTION_H

#include "core/shared.h"
#include "wire/messages.h"

enum { FS_ROUND_TRIPS_KEPT = 16 };

struct fs_connection {
    /* First, all that a read or a write touches. */
    fs_core *core;
    void *peer;
    struct fs_seat *seat; /* NULL before its join, and once it is closed. */
    bool is_moving;
    bool is_closed;
    bool is_congested;
    bool answers_pings;
    bool uses_host_pings;
    fs_event_set omitted;
    fs_buffer backlog;   /* Whole frames that the host has not been given. */
    size_t exempt_bytes; /* How many at its front are a snapshot or rules, which may be any size. */
    fs_buffer unread;
    uint64_t frames_used_until_ns; /* Of its allowance. */
    /* These two are in the core's ticks, so that a stall of the server counts against nobody. */
    uint64_t heard_at;
    uint64_t connected_at;

    uint64_t connected_ns;
    fs_placement *placement; /* From when its join is first read until that is answered. */
    /* What its join asked for. */
    bool asks_to_predict;
    int32_t last_tick; /* FS_ABSENT unless it resumes from there. */

    uint32_t round_trips_us[FS_ROUND_TRIPS_KEPT]; /* The newest first. */
    size_t round_trip_count;
    int32_t noted_round_trip_ms;
    uint64_t next_note_at; /* In the core's ticks. */

    /* Once its match has ended: the frame to send, and what storage must have done by then. */
    fs_buffer result;
    uint64_t result_commit;
    uint64_t dropped_before_match;

    fs_connection *previous;
    fs_connection *next;
};

fs_connection *fs_connection_create(fs_core *core, void *peer);
void fs_connection_link(fs_connection *connection, fs_core *core);
void fs_connection_release_placement(fs_connection *connection);

/* These take whole frames. The first may close a connection that has fallen too far behind. */
void fs_connection_send(fs_connection *connection, fs_bytes frames);
void fs_connection_send_snapshot(fs_connection *connection, fs_bytes frames);

static inline bool fs_connection_awaits_result(const fs_connection *connection)
{
    return !connection->seat && connection->result.size > 0 && !connection->is_closed;
}

void fs_connection_take_seat(fs_connection *connection, struct fs_seat *seat);
void fs_connection_give_up_seat(fs_connection *connection);

/* These give up its seat and ask the host to close. The second first sends its backlog and these
 * frames, and the others an `error` in place of its backlog. Its player cannot resume, unless the
 * fault is the link's. */
void fs_connection_close(fs_connection *connection);
void fs_connection_close_with(fs_connection *connection, fs_bytes frames);
void fs_connection_fail(fs_connection *connection, fs_fault fault, const char *explanation);
void fs_connection_fail_with(fs_connection *connection, fs_fault fault, const char *format, ...)
    FS_PRINTF(3);

#endif
