/* The admin port's HTTP server, on a loop that the test turns. */
#include "admin/exchange.h"

#include <sys/socket.h>
#include <unistd.h>

#include "io/process.h"
#include "support/web_client.h"

enum { PATIENT_MS = 60000, IMPATIENT_MS = 20, PIECE_BYTES = 64 * 1024, ENDLESS_PIECES = 4096 };

static uv_loop_t loop;
static fs_exchanges server;
static int port;
static fs_exchange *kept;
static int pieces_sent;
static int pieces_to_send;
static bool has_let_go;

static void send_more(void *exchange, bool wants_more)
{
    static const uint8_t piece[PIECE_BYTES];
    if (wants_more && pieces_sent < pieces_to_send) {
        pieces_sent++;
        fs_exchange_send_piece(exchange, (fs_bytes){piece, sizeof piece});
        return;
    }
    fs_exchange_let_go(exchange);
    has_let_go = true;
}

static void handle(void *context, fs_exchange *exchange, const fs_http_head *head, fs_bytes body)
{
    (void)context;
    if (fs_text_is(head->path, "/keep"))
        kept = exchange;
    else if (fs_text_is(head->path, "/short"))
        fs_exchange_begin_pieces(exchange, "a/b", PIECE_BYTES + 1, send_more, exchange);
    else if (fs_text_is(head->path, "/endless"))
        fs_exchange_begin_pieces(exchange, "a/b", (uint64_t)PIECE_BYTES * ENDLESS_PIECES, send_more,
                                 exchange);
    else
        fs_exchange_answer(exchange, FS_HTTP_OK, "text/plain", body);
}

static void start(uint64_t patience_ms)
{
    fs_error error;
    fs_process_prepare_for_sockets();
    uv_loop_init(&loop);
    server = (fs_exchanges){.handle = handle, .patience_ms = patience_ms};
    ck_assert(fs_exchanges_start(&server, &loop, "127.0.0.1", 0, &error));
    port = fs_listener_port(server.listener);
}

static void stop(void)
{
    fs_exchanges_stop(&server);
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
}

/* All that comes before the server closes. It lasts until the next call. */
static const fs_buffer *received(int socket)
{
    static fs_buffer all;
    static uint8_t bytes[PIECE_BYTES];
    all.size = 0;
    for (ssize_t size; (size = recv(socket, bytes, sizeof bytes, MSG_DONTWAIT)) != 0;) {
        fs_buffer_append(&all, bytes, size > 0 ? (size_t)size : 0);
        uv_run(&loop, UV_RUN_NOWAIT);
    }
    fs_buffer_print(&all, "%s", "");
    close(socket);
    return &all;
}

static const char *answer_on(int socket)
{
    return (const char *)received(socket)->data;
}

static void assert_answer(int socket, const char *start_of_it, const char *part)
{
    const char *answer = answer_on(socket);
    ck_assert_msg(strncmp(answer, start_of_it, strlen(start_of_it)) == 0, "got %s", answer);
    assert_contains(answer, part);
}

static const char *const echoed[] = {
    "POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nhello",
    "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n",
};

TEST_EACH(a_body_may_come_a_byte_at_a_time, i, FS_COUNT(echoed))
{
    start(PATIENT_MS);
    int socket = loopback_connect(port);
    for (const char *next = echoed[i]; *next; next++) {
        loopback_write(socket, (fs_bytes){(const uint8_t *)next, 1});
        uv_run(&loop, UV_RUN_NOWAIT);
    }
    assert_answer(socket, "HTTP/1.1 200", "\r\n\r\nhello");
    stop();
}

TEST(only_the_first_request_is_answered_and_head_gets_no_body)
{
    start(PATIENT_MS);
    const char *answer = answer_on(
        web_ask(port, "HEAD / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhiGET / HTTP/1.1\r\n\r\n"));
    assert_contains(answer, "Content-Length: 2\r\n");
    ck_assert_str_eq(strstr(answer, "\r\n\r\n"), "\r\n\r\n");
    stop();
}

static const char *const malformed[] = {
    "hello\r\n\r\n",
    "POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
    "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab",
    "POST / HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
};

TEST_EACH(a_malformed_request_gets_a_json_error, i, FS_COUNT(malformed))
{
    start(PATIENT_MS);
    assert_answer(web_ask(port, "%s", malformed[i]), "HTTP/1.1 400", "{\"code\":\"bad_request\"");
    stop();
}

static int ask_with_filler(const char *before, size_t filler_bytes)
{
    static uint8_t filler[FS_HTTP_HEAD_BYTES_MAX];
    memset(filler, 'a', sizeof filler);
    int socket = web_ask(port, before, (int)filler_bytes);
    loopback_write(socket, (fs_bytes){filler, filler_bytes});
    return socket;
}

TEST(sizes_are_limited)
{
    const char *post = "POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n";
    start(PATIENT_MS);
    assert_answer(ask_with_filler(post, 4096), "HTTP/1.1 200", "Content-Length: 4096");
    assert_answer(ask_with_filler(post, 4097), "HTTP/1.1 413", "too_large");
    assert_answer(ask_with_filler("GET / HTTP/1.1\r\nX-%d: ", 16384), "HTTP/1.1 431", "too_large");
    stop();
}

TEST(a_slow_request_and_a_slow_handler_time_out)
{
    start(IMPATIENT_MS);
    assert_answer(web_ask(port, "GET / HT"), "HTTP/1.1 408", "timeout");
    server.patience_ms = PATIENT_MS;
    int socket = loopback_connect(port);
    uv_run(&loop, UV_RUN_NOWAIT);
    server.patience_ms = IMPATIENT_MS;
    const char request[] = "GET /keep HTTP/1.1\r\n\r\n";
    loopback_write(socket, (fs_bytes){(const uint8_t *)request, sizeof request - 1});
    assert_answer(socket, "HTTP/1.1 503", "may still act");
    stop();
    fs_exchange_refuse(kept, FS_HTTP_NOT_FOUND, "late", "nobody hears this");
}

TEST(idle_connections_give_way_to_a_probe)
{
    start(PATIENT_MS);
    int oldest = loopback_connect(port);
    for (int i = 1; i < FS_EXCHANGES_MAX; i++)
        loopback_connect(port);
    assert_answer(web_ask(port, "GET / HTTP/1.1\r\n\r\n"), "HTTP/1.1 200", "");
    ck_assert_str_eq(answer_on(oldest), "");
    stop();
}

TEST(a_client_that_does_not_read_holds_the_pieces_back_and_is_cut_off)
{
    start(PATIENT_MS);
    pieces_to_send = ENDLESS_PIECES;
    int socket = loopback_connect(port);
    uv_run(&loop, UV_RUN_NOWAIT);
    server.patience_ms = IMPATIENT_MS;
    const char request[] = "GET /endless HTTP/1.1\r\n\r\n";
    loopback_write(socket, (fs_bytes){(const uint8_t *)request, sizeof request - 1});
    while (!has_let_go)
        uv_run(&loop, UV_RUN_ONCE);
    ck_assert_int_lt(pieces_sent, ENDLESS_PIECES / 2);
    stop();
}

TEST(an_answer_that_runs_short_closes_before_its_length)
{
    start(PATIENT_MS);
    pieces_to_send = 1;
    const fs_buffer *all = received(web_ask(port, "GET /short HTTP/1.1\r\n\r\n"));
    const char *head = (const char *)all->data;
    assert_contains(head, "Content-Length: 65537\r\n");
    ck_assert_int_eq(head + all->size - (strstr(head, "\r\n\r\n") + 4), PIECE_BYTES);
    stop();
}
