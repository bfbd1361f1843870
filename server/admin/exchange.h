/* A small HTTP server: each connection is one request and its answer, bounded in size and time. */
#ifndef FS_ADMIN_EXCHANGE_H
#define FS_ADMIN_EXCHANGE_H

#include <jansson.h>

#include "io/listener.h"
#include "websocket/http.h"

enum { FS_EXCHANGES_MAX = 64, FS_EXCHANGE_BODY_BYTES_MAX = 4096 };

typedef struct fs_exchange fs_exchange;

/* It must answer, now or later. The exchange and the request last until it has, even if the client
 * has gone or the server has stopped. */
typedef void fs_exchange_handler(void *context, fs_exchange *exchange, const fs_http_head *head,
                                 fs_bytes body);

/* Set the first three, and zero the rest. */
typedef struct fs_exchanges {
    fs_exchange_handler *handle;
    void *context;
    /* The time for each of: the request, the handler, and the client to take a piece. */
    uint64_t patience_ms;

    uv_loop_t *loop;
    fs_listener *listener;
    fs_exchange *open[FS_EXCHANGES_MAX]; /* Oldest first. */
    size_t open_count;
} fs_exchanges;

bool fs_exchanges_start(fs_exchanges *server, uv_loop_t *loop, const char *host, int32_t port,
                        fs_error *error);
/* Closes every socket. */
void fs_exchanges_stop(fs_exchanges *server);

/* For the answer that follows. The value must not come from the client. */
void fs_exchange_add_header(fs_exchange *exchange, const char *name, const char *value);

/* Each of these three is a whole answer. The second takes the reference over. */
void fs_exchange_answer(fs_exchange *exchange, int status, const char *content_type, fs_bytes body);
void fs_exchange_answer_json(fs_exchange *exchange, int status, json_t *body);
void fs_exchange_refuse(fs_exchange *exchange, int status, const char *code, const char *format,
                        ...) FS_PRINTF(4);

/* Called when the last piece has left. Without `wants_more`, all that is left is to let go. */
typedef void fs_exchange_sent(void *context, bool wants_more);

/* An answer in pieces: begin, send one at each call of `on_sent`, and let go. */
void fs_exchange_begin_pieces(fs_exchange *exchange, const char *content_type, uint64_t total_bytes,
                              fs_exchange_sent *on_sent, void *context);
void fs_exchange_send_piece(fs_exchange *exchange, fs_bytes piece);
void fs_exchange_let_go(fs_exchange *exchange);

#endif
