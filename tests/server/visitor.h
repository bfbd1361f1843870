/* Clients of the simulated host that come through an adapter, as sockets do. A test that has them
 * cannot also have the host's own peers. */
#ifndef FS_TESTS_VISITOR_H
#define FS_TESTS_VISITOR_H

#include "io/adapter.h"
#include "support/host.h"
#include "support/websocket_frames.h"

typedef struct visitor {
    fs_adapter adapter;
    bool has_ended; /* The server has shut its side. */
    size_t writes;
    fs_buffer received; /* It ends in a NUL that its size does not count. */
    size_t read_bytes;
    json_t *messages;
    fs_error warning;
    struct visitor *next;
} visitor;

/* In place of host_start and host_finish. The site listens on loopback, and has no files. */
fs_site *visitors_start(void);
void visitors_finish(void);

visitor *visitor_connect(void);
void visitor_send(visitor *self, fs_bytes bytes);
/* Connects, and sends this text. */
visitor *visitor_ask(const char *request, ...) FS_PRINTF(1);
visitor *visitor_upgrade(void);
/* Upgrades, joins with these further fields, and runs one tick. */
visitor *visitor_join(const char *fields);
void visitor_say(visitor *self, const char *pattern);
void visitor_send_frame(visitor *self, int first_byte, fs_bytes payload);

const char *visitor_text(const visitor *self);
/* The response must have this status and a true Content-Length, and be the end. */
const char *visitor_body(const visitor *self, int status);
/* Every WebSocket frame so far, as ws_take gives them. */
json_t *visitor_messages(visitor *self);

#endif
