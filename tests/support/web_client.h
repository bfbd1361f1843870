/* HTTP and WebSocket over a blocking loopback socket. */
#ifndef FS_SUPPORT_WEB_CLIENT_H
#define FS_SUPPORT_WEB_CLIENT_H

#include "support/loopback.h"
#include "support/websocket_frames.h"

/* Connects, and sends this text. */
int web_ask(int port, const char *request, ...) FS_PRINTF(2);
/* These last until the next call of either. The second reads until the server closes. */
const char *web_read_head(int socket);
const char *web_read_rest(int socket);

/* The handshake must succeed. Each of the headers ends its line. */
int web_upgrade(int port, const char *path, const char *headers);
void web_say(int socket, const char *pattern);
/* As ws_take, and it answers pings. NULL if the other side has closed. */
json_t *web_read_message(int socket);
/* Skips messages until one is like the pattern. */
json_t *web_await(int socket, const char *pattern);

#endif
