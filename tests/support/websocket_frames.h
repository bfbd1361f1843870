/* A client's WebSocket bytes, written and read apart from the product's own code. */
#ifndef FS_SUPPORT_WEBSOCKET_FRAMES_H
#define FS_SUPPORT_WEBSOCKET_FRAMES_H

#include "support/json_frames.h"

/* A frame's first byte is WS_FINAL or 0, plus one of the rest. */
enum { WS_MORE = 0, WS_TEXT = 1, WS_BINARY = 2, WS_CLOSE = 8, WS_PING = 9, WS_PONG = 10 };
enum { WS_FINAL = 0x80 };

/* The example of RFC 6455. */
#define WS_KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define WS_ACCEPT "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"
#define WS_UPGRADE "Connection: Upgrade\r\nUpgrade: websocket\r\n"
#define WS_VERSION "Sec-WebSocket-Version: 13\r\n"

void ws_append(fs_buffer *out, int first_byte, fs_bytes payload);
/* One binary message, written as a pattern of objects.h. */
void ws_append_json(fs_buffer *out, const char *pattern);

/* Takes a server's frame off the front of `in`, or gives NULL if none is whole. A binary message is
 * its value, and the others are {'ws':'ping','hex':...}, the same with pong, and
 * {'ws':'close','code':...,'reason':...}. */
json_t *ws_take(fs_bytes *in);
/* Appends the answer to a ping that ws_take gave. */
void ws_append_pong(fs_buffer *out, const json_t *ping);

#endif
