/* Pings that find dead peers and time the round trip of live ones. */
#ifndef FS_CORE_HEARTBEATS_H
#define FS_CORE_HEARTBEATS_H

#include "core/connection.h"

/* Appends a ping to frames that are about to be sent, or has the host send one with them. */
void fs_heartbeats_ping(fs_connection *connection, fs_buffer *frames);
/* Fails the connection if it should have answered by now. */
void fs_heartbeats_check(fs_connection *connection);

/* The longest round trip of late, plus the margin that a client must keep against their jitter.
 * It is rounded up, and 0 if none has been timed. */
int32_t fs_heartbeats_latency_ticks(const fs_connection *connection);

#endif
