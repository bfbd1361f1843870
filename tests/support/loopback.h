/* Blocking loopback sockets, for a test that plays one side of the wire itself. */
#ifndef FS_SUPPORT_LOOPBACK_H
#define FS_SUPPORT_LOOPBACK_H

#include "support/json_frames.h"

/* Holds a free port. Connections to it are refused until `listen` is called. */
int loopback_bind(int *port);
int loopback_connect(int port);
/* Closes with a reset rather than in order. */
void loopback_reset(int socket);

void loopback_write(int socket, fs_bytes bytes);
/* Sends one frame, written as a pattern of objects.h. */
void loopback_say(int socket, const char *pattern);
/* The next frame, or NULL if the other side has closed. */
json_t *loopback_read_frame(int socket);
/* Skips frames until one has this op. */
json_t *loopback_await(int socket, const char *op);
/* Connects, joins with these further fields, and reads the welcome. `welcome` may be NULL. */
int loopback_join(int port, const char *fields, json_t **welcome);

#endif
