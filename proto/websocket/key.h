/* The key of a WebSocket handshake, and the answer that proves the server has read it. */
#ifndef FS_WEBSOCKET_KEY_H
#define FS_WEBSOCKET_KEY_H

#include "base/text.h"

fs_label fs_websocket_new_key(void);
/* Whether it is 16 bytes in base64. */
bool fs_websocket_is_key(fs_text key);
/* The Sec-WebSocket-Accept of a valid key. */
fs_label fs_websocket_accept_of(fs_text key);

#endif
