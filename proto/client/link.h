/* A TCP or WebSocket connection that never blocks. It tries each of the host's addresses in turn.
 */
#ifndef FS_CLIENT_LINK_H
#define FS_CLIENT_LINK_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct fs_link {
    int socket;
    bool uses_websocket; /* Set it before opening. The caller still sees length-prefixed frames. */
    const char *websocket_path; /* This too. NULL for "/". */
    bool is_connected;
    struct addrinfo *addresses;
    const struct addrinfo *next_address;
    fs_buffer unsent;
    struct fs_client_websocket *websocket;
} fs_link;

/* Each of these is false once the link has failed. */
bool fs_link_open(fs_link *link, const char *host, int port, fs_error *error);
/* Waits until there may be something to do, and finishes connecting. */
bool fs_link_wait(fs_link *link, int timeout_ms, fs_error *error);
/* `*size` is the room in `into`, and becomes the bytes read: 0 if there are none yet. */
bool fs_link_read(fs_link *link, uint8_t *into, size_t *size, fs_error *error);

/* Use these rather than the size of `unsent`, which is only where whole frames are put. */
bool fs_link_wants_write(const fs_link *link);
size_t fs_link_unsent_bytes(const fs_link *link);

/* Sends what the socket will take. A failure shows at a later read, after the server's last words.
 */
void fs_link_flush(fs_link *link);
/* Ends the connection. It can be opened again, to the same addresses and so with no look-up. */
void fs_link_drop(fs_link *link);
void fs_link_close(fs_link *link);

#endif
