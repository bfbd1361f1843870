/* A connection's lifetime, and its way out: sending at the socket's pace, and closing. */
#ifndef FS_CORE_CONNECTION_H
#define FS_CORE_CONNECTION_H

#include "core/shared.h"
#include "wire/messages.h"

enum { FS_BACKLOG_BYTES_MAX = 1024 * 1024 };

struct fs_connection {
    fs_core *core;
    void *peer;
    struct fs_seat *seat; /* NULL before its join, and once it is closed. */
    bool is_closed;
    uint64_t connected_ns;
    fs_buffer unread;

    bool is_congested;
    fs_buffer backlog;   /* Whole frames that the host has not been given. */
    size_t exempt_bytes; /* How many at its front are a snapshot, which may be any size. */

    fs_connection *previous;
    fs_connection *next;
};

fs_connection *fs_connection_create(fs_core *core, void *peer);

/* These take whole frames. The first may close a connection that has fallen too far behind. */
void fs_connection_send(fs_connection *connection, fs_bytes frames);
void fs_connection_send_snapshot(fs_connection *connection, fs_bytes frames);

/* These give up its seat and ask the host to close. The second sends an `error` first. */
void fs_connection_close(fs_connection *connection);
void fs_connection_fail(fs_connection *connection, fs_fault fault, const char *explanation);

#endif
