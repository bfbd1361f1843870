#include "admin/exchange.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_BYTES = 4096, LINGER_MS = 1000 };

typedef enum stage {
    READING,
    HANDLING,
    WRITING,
    LINGERING, /* To close with bytes unread would reset the connection, and lose the answer. */
    CLOSED,
} stage;

struct fs_exchange {
    fs_exchanges *server;
    uv_tcp_t socket;
    uv_timer_t deadline;
    uv_write_t write;
    uv_shutdown_t shutdown;
    int holders; /* The two handles, and the handler. */
    stage stage;

    char read_space[READ_BYTES];
    fs_buffer request;
    size_t head_bytes; /* 0 until the head is whole. */
    fs_http_head head;
    fs_buffer body;

    bool omits_body;
    fs_buffer headers;
    fs_buffer out;
    uint64_t bytes_owed;
    fs_exchange_sent *on_sent;
    void *sent_context;
};

static void release(fs_exchange *exchange)
{
    if (--exchange->holders > 0)
        return;
    fs_buffer_free(&exchange->request);
    fs_buffer_free(&exchange->body);
    fs_buffer_free(&exchange->headers);
    fs_buffer_free(&exchange->out);
    free(exchange);
}

static void on_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static void hang_up(fs_exchange *exchange)
{
    if (exchange->stage == CLOSED)
        return;
    exchange->stage = CLOSED;
    fs_exchanges *server = exchange->server;
    size_t kept = 0;
    for (size_t i = 0; i < server->open_count; i++)
        if (server->open[i] != exchange)
            server->open[kept++] = server->open[i];
    server->open_count = kept;
    uv_close((uv_handle_t *)&exchange->socket, on_closed);
    uv_close((uv_handle_t *)&exchange->deadline, on_closed);
}

static void on_deadline(uv_timer_t *timer);
static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *space);

static void enter(fs_exchange *exchange, stage next)
{
    exchange->stage = next;
    uv_timer_start(&exchange->deadline, on_deadline,
                   next == LINGERING ? LINGER_MS : exchange->server->patience_ms, 0);
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    *space = uv_buf_init(((fs_exchange *)handle->data)->read_space, READ_BYTES);
}

static void linger(fs_exchange *exchange)
{
    uv_stream_t *stream = (uv_stream_t *)&exchange->socket;
    enter(exchange, LINGERING);
    if (uv_shutdown(&exchange->shutdown, stream, NULL) != 0 ||
        uv_read_start(stream, on_alloc, on_read) != 0)
        hang_up(exchange);
}

static void on_written(uv_write_t *write, int status)
{
    fs_exchange *exchange = write->data;
    if (status != 0)
        hang_up(exchange);
    if (exchange->stage == WRITING && exchange->bytes_owed == 0)
        linger(exchange);
    if (exchange->on_sent)
        exchange->on_sent(exchange->sent_context, exchange->stage == WRITING);
}

static void write_out(fs_exchange *exchange)
{
    uv_stream_t *stream = (uv_stream_t *)&exchange->socket;
    uv_buf_t bytes = uv_buf_init((char *)exchange->out.data, (unsigned)exchange->out.size);
    uv_read_stop(stream);
    enter(exchange, WRITING);
    int status = uv_write(&exchange->write, stream, &bytes, 1, on_written);
    if (status != 0)
        on_written(&exchange->write, status);
}

static void compose_head(fs_exchange *exchange, int status, const char *content_type, uint64_t size)
{
    fs_http_begin_response(&exchange->out, status);
    fs_buffer_append(&exchange->out, exchange->headers.data, exchange->headers.size);
    fs_http_end_response_head(&exchange->out, content_type, size);
}

void fs_exchange_add_header(fs_exchange *exchange, const char *name, const char *value)
{
    fs_buffer_print(&exchange->headers, "%s: %s\r\n", name, value);
}

void fs_exchange_answer(fs_exchange *exchange, int status, const char *content_type, fs_bytes body)
{
    if (exchange->stage == READING || exchange->stage == HANDLING) {
        compose_head(exchange, status, content_type, body.size);
        fs_buffer_append(&exchange->out, body.data, exchange->omits_body ? 0 : body.size);
        write_out(exchange);
    }
    release(exchange);
}

void fs_exchange_answer_json(fs_exchange *exchange, int status, json_t *body)
{
    char *text = json_dumps(body, JSON_COMPACT);
    if (!text)
        abort();
    size_t size = strlen(text);
    text[size] = '\n';
    fs_exchange_answer(exchange, status, "application/json", (fs_bytes){(uint8_t *)text, size + 1});
    free(text);
    json_decref(body);
}

void fs_exchange_refuse(fs_exchange *exchange, int status, const char *code, const char *format,
                        ...)
{
    fs_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    fs_string_make_clean(error.message);
    fs_exchange_answer_json(exchange, status,
                            json_pack("{s:s, s:s}", "code", code, "message", error.message));
}

void fs_exchange_begin_pieces(fs_exchange *exchange, const char *content_type, uint64_t total_bytes,
                              fs_exchange_sent *on_sent, void *context)
{
    if (exchange->stage != HANDLING) {
        on_sent(context, false);
        return;
    }
    exchange->on_sent = on_sent;
    exchange->sent_context = context;
    exchange->bytes_owed = exchange->omits_body ? 0 : total_bytes;
    compose_head(exchange, FS_HTTP_OK, content_type, total_bytes);
    write_out(exchange);
}

void fs_exchange_send_piece(fs_exchange *exchange, fs_bytes piece)
{
    if (exchange->stage != WRITING) {
        exchange->on_sent(exchange->sent_context, false);
        return;
    }
    size_t size = piece.size < exchange->bytes_owed ? piece.size : (size_t)exchange->bytes_owed;
    exchange->bytes_owed -= size;
    exchange->out.size = 0;
    fs_buffer_append(&exchange->out, piece.data, size);
    write_out(exchange);
}

void fs_exchange_let_go(fs_exchange *exchange)
{
    if (exchange->bytes_owed > 0)
        hang_up(exchange);
    release(exchange);
}

/* For answers that are not the handler's, since an answer gives up a hold. */
static fs_exchange *held(fs_exchange *exchange)
{
    exchange->holders++;
    return exchange;
}

static void on_deadline(uv_timer_t *timer)
{
    fs_exchange *exchange = timer->data;
    double seconds = (double)exchange->server->patience_ms / 1000;
    if (exchange->stage == READING)
        fs_exchange_refuse(held(exchange), FS_HTTP_TIMEOUT, "timeout",
                           "expected a whole request within %g s", seconds);
    else if (exchange->stage == HANDLING)
        fs_exchange_refuse(held(exchange), FS_HTTP_UNAVAILABLE, "timeout",
                           "the server has not answered in %g s, but may still act", seconds);
    else
        hang_up(exchange);
}

static void refuse_syntax(fs_exchange *exchange, const fs_error *error)
{
    fs_exchange_refuse(held(exchange), FS_HTTP_BAD_REQUEST, "bad_request", "bad HTTP request: %s",
                       error->message);
}

/* The head points into the request, which moves as it grows, so both are parsed each time. */
static void take_body(fs_exchange *exchange, fs_bytes in)
{
    fs_buffer_append(&exchange->request, in.data, in.size);
    fs_bytes request = fs_buffer_bytes(&exchange->request);
    fs_error error;
    bool is_whole;
    exchange->body.size = 0;
    if (!fs_http_parse_request((fs_bytes){request.data, exchange->head_bytes}, &exchange->head,
                               &error) ||
        !fs_http_parse_body(request, &exchange->body, &is_whole, &error)) {
        refuse_syntax(exchange, &error);
        return;
    }
    exchange->omits_body = strcmp(exchange->head.method, "HEAD") == 0;
    if (request.size - exchange->head_bytes > FS_EXCHANGE_BODY_BYTES_MAX) {
        fs_exchange_refuse(held(exchange), FS_HTTP_BODY_TOO_LARGE, "too_large",
                           "the body is over %d bytes", FS_EXCHANGE_BODY_BYTES_MAX);
    } else if (is_whole) {
        uv_read_stop((uv_stream_t *)&exchange->socket);
        enter(exchange, HANDLING);
        exchange->server->handle(exchange->server->context, held(exchange), &exchange->head,
                                 fs_buffer_bytes(&exchange->body));
    }
}

static void take(fs_exchange *exchange, fs_bytes in)
{
    if (exchange->head_bytes == 0) {
        fs_http_progress progress = fs_http_collect(&exchange->request, &in);
        if (progress == FS_HTTP_TOO_LARGE)
            fs_exchange_refuse(held(exchange), FS_HTTP_HEADERS_TOO_LARGE, "too_large",
                               "the headers are over %d bytes", FS_HTTP_HEAD_BYTES_MAX);
        if (progress != FS_HTTP_WHOLE)
            return;
        exchange->head_bytes = exchange->request.size;
    }
    take_body(exchange, in);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *space)
{
    fs_exchange *exchange = stream->data;
    if (size < 0)
        hang_up(exchange);
    else if (size > 0 && exchange->stage == READING)
        take(exchange, (fs_bytes){(const uint8_t *)space->base, (size_t)size});
}

/* Idle connections must not keep a health probe out, so the oldest of them gives way. */
static void make_room(fs_exchanges *server)
{
    for (size_t i = 0; i < server->open_count && server->open_count == FS_EXCHANGES_MAX; i++)
        if (server->open[i]->stage == READING || server->open[i]->stage == LINGERING)
            hang_up(server->open[i]);
}

static void on_accept(void *context, int socket)
{
    fs_exchanges *server = context;
    make_room(server);
    if (server->open_count == FS_EXCHANGES_MAX) {
        close(socket);
        return;
    }
    fs_exchange *exchange = fs_alloc(sizeof *exchange);
    exchange->server = server;
    exchange->holders = 2;
    uv_tcp_init(server->loop, &exchange->socket);
    uv_timer_init(server->loop, &exchange->deadline);
    exchange->socket.data = exchange->deadline.data = exchange->write.data = exchange;
    server->open[server->open_count++] = exchange;
    enter(exchange, READING);
    bool is_open = uv_tcp_open(&exchange->socket, socket) == 0;
    if (!is_open)
        close(socket);
    if (!is_open || uv_read_start((uv_stream_t *)&exchange->socket, on_alloc, on_read) != 0)
        hang_up(exchange);
}

bool fs_exchanges_start(fs_exchanges *server, uv_loop_t *loop, const char *host, int32_t port,
                        fs_error *error)
{
    const fs_listener_def def = {
        .host = host, .port = port, .on_accept = on_accept, .context = server};
    server->loop = loop;
    server->listener = fs_listener_open(loop, &def, error);
    return server->listener != NULL;
}

void fs_exchanges_stop(fs_exchanges *server)
{
    fs_listener_close(server->listener);
    server->listener = NULL;
    while (server->open_count > 0)
        hang_up(server->open[0]);
}
