/* The client's side of a WebSocket, with no I/O: the handshake, then frames as messages. */
#ifndef FS_CLIENT_WEBSOCKET_H
#define FS_CLIENT_WEBSOCKET_H

#include "websocket/framing.h"

/* Zero-initialise it. */
typedef struct fs_client_websocket {
    bool is_open;
    bool has_ended;
    fs_error why_ended;
    fs_label accept;
    fs_buffer head;
    fs_websocket_reader reader;
    fs_buffer outgoing; /* Bytes for the socket. */
    fs_buffer frames;   /* From the server, with their length prefixes. */
} fs_client_websocket;

void fs_client_websocket_start(fs_client_websocket *self, const char *host, int port,
                               const char *path);
/* Takes these whole frames, unless the handshake is still under way. */
void fs_client_websocket_send(fs_client_websocket *self, fs_buffer *frames);
void fs_client_websocket_receive(fs_client_websocket *self, fs_bytes bytes);
/* Sends a close, if it is open, and takes nothing more. */
void fs_client_websocket_end(fs_client_websocket *self, int close_code);
void fs_client_websocket_free(fs_client_websocket *self);

#endif
