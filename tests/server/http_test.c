/* The first bytes, handshakes, origins and routes, under simulated time. */
#include "core/listing.h"
#include "visitor.h"

#define GET "GET / HTTP/1.1\r\nHost: localhost\r\n"

static const char *tcp_error_code(const visitor *self)
{
    ck_assert(self->has_ended);
    return object_text(only_like(json_frames_read(fs_buffer_bytes(&self->received)), "{}"), "code");
}

static const fs_bytes oversized_prefixes[] = {
    LITERAL_BYTES("\0\0\x40\x01"), LITERAL_BYTES("\xff\xff\xff\xff"),
    LITERAL_BYTES("G\0\0\0"),      LITERAL_BYTES("GET\0"),
    LITERAL_BYTES("AAAA"),         LITERAL_BYTES("\x16\0\0\0")};

TEST_EACH(a_start_that_is_not_http_is_a_length_prefix, i, FS_COUNT(oversized_prefixes))
{
    visitors_start();
    visitor *ann = visitor_connect();
    visitor_send(ann, oversized_prefixes[i]);
    ck_assert_str_eq(tcp_error_code(ann), "frame_too_large");
    visitors_finish();
}

TEST(tls_is_refused_by_name)
{
    visitors_start();
    visitor *ann = visitor_ask("\x16\x03\x01\x02");
    assert_contains(visitor_body(ann, 400), "TLS");
    assert_contains(ann->warning.message, "TLS");
    visitors_finish();
}

static const struct {
    const char *request;
    int status;
    const char *cause;
} bad_requests[] = {
    {GET WS_UPGRADE WS_VERSION, 400, "Sec-WebSocket-Key is missing"},
    {GET WS_UPGRADE WS_VERSION WS_KEY WS_KEY, 400, "Sec-WebSocket-Key is repeated"},
    {GET WS_UPGRADE WS_VERSION "Sec-WebSocket-Key: c2hvcnQ=\r\n", 400, "16 bytes in base64"},
    {GET WS_UPGRADE WS_VERSION "Sec-WebSocket-Key:\r\n", 400, "16 bytes in base64"},
    {GET WS_UPGRADE WS_KEY "Sec-WebSocket-Version: 8\r\n", 426, "Version 13, got \"8\""},
    {GET WS_UPGRADE WS_KEY, 426, "Version 13"},
    {GET "Connection: close\r\n" WS_VERSION WS_KEY, 400, "Upgrade: websocket"},
    {GET "Connection: upgraded\r\nUpgrade: websocket\r\n" WS_VERSION WS_KEY, 400,
     "Connection: Upgrade"},
    {GET WS_UPGRADE WS_VERSION WS_KEY "Origin: http://localhost\r\nOrigin: http://b\r\n", 400,
     "Origin is repeated"},
    {"GET / HTTP/1.1\r\n" WS_UPGRADE WS_VERSION WS_KEY, 400, "Host is missing"},
    {"GET / HTTP/1.0\r\nHost: a\r\n" WS_UPGRADE WS_VERSION WS_KEY, 400, "HTTP/1.1"},
    {"POST / HTTP/1.1\r\nHost: a\r\n" WS_UPGRADE WS_VERSION WS_KEY, 400, "GET"},
    {GET "No colon\r\n", 400, "invalid character in header"},
    {GET "Folded: a\r\n b\r\n", 400, "folded"},
    {"GET nowhere HTTP/1.1\r\n", 400, "invalid URL"},
    {"DELETE /rooms HTTP/1.1\r\n", 405, "got DELETE"},
    {"GET /../etc/passwd HTTP/1.1\r\n", 404, "nothing at /../etc/passwd"},
};

TEST_EACH(a_bad_request_gets_a_body_that_names_the_cause, i, FS_COUNT(bad_requests))
{
    visitors_start();
    visitor *ann = visitor_ask("%s\r\n", bad_requests[i].request);
    assert_contains(visitor_body(ann, bad_requests[i].status), bad_requests[i].cause);
    assert_contains(visitor_text(ann), "\r\nContent-Type: text/plain");
    if (bad_requests[i].status == 426)
        assert_contains(visitor_text(ann), "\r\n" WS_VERSION);
    visitors_finish();
}

TEST(headers_are_limited_in_size_and_in_number)
{
    visitors_start();
    int room = FS_HTTP_HEAD_BYTES_MAX - (int)strlen(GET "Cookie: \r\n\r\n");
    visitor_body(visitor_ask(GET "Cookie: %0*d\r\n\r\n", room, 0), 200);
    assert_contains(visitor_body(visitor_ask(GET "Cookie: %0*d\r\n\r\n", room + 1, 0), 431),
                    "16 KiB");
    visitor *ann = visitor_ask(GET);
    for (int i = 0; i < FS_HTTP_HEADERS_MAX; i++)
        visitor_send(ann, (fs_bytes)LITERAL_BYTES("A: b\r\n"));
    visitor_send(ann, (fs_bytes)LITERAL_BYTES("\r\n"));
    assert_contains(visitor_body(ann, 400), "more than 100 headers");
    visitors_finish();
}

TEST(a_slow_start_times_out_in_its_own_protocol)
{
    visitors_start();
    visitor *http = visitor_ask(GET);
    visitor *tcp = visitor_connect();
    visitor *spare = visitor_connect();
    visitor_send(tcp, (fs_bytes)LITERAL_BYTES("\0"));
    host_run(9 * 60);
    visitor_send(http, (fs_bytes)LITERAL_BYTES("Still: here\r\n"));
    ck_assert(!http->has_ended);
    host_run(2 * 60);
    assert_contains(visitor_body(http, 408), "in time");
    ck_assert_str_eq(tcp_error_code(tcp), "join_timeout");
    ck_assert(spare->has_ended && spare->received.size == 0);
    visitors_finish();
}

TEST(an_unfinished_request_counts_as_a_connection)
{
    host_def()->limits.connections = 1;
    visitors_start();
    visitor_ask(GET);
    assert_contains(visitor_body(visitor_ask(GET "\r\n"), 503), "limit of connections");
    visitor *tcp = visitor_connect();
    visitor_send(tcp, (fs_bytes)LITERAL_BYTES("\0\0\0\x01\x80"));
    ck_assert_str_eq(tcp_error_code(tcp), "server_full");
    visitor *silent = visitor_connect();
    fs_adapter_give_up(&silent->adapter);
    ck_assert_str_eq(tcp_error_code(silent), "server_full");
    visitors_finish();
}

#define PROXIED "\r\nX-Forwarded-For: 192.0.2.1"

static const struct {
    const char *host;
    const char *origin;
    const char *listed;
    const char *refusal;
} origins[] = {
    {"127.0.0.1:7777", "http://127.0.0.1:7777", NULL, NULL},
    {"[::1]:7777", "http://[::1]:7777", NULL, NULL},
    {"LocalHost:80", "HTTP://localhost", NULL, NULL},
    {"game.localhost", "https://game.localhost:443", NULL, NULL},
    {"localhost:7777", "http://localhost:5173", NULL, "http://localhost:5173"},
    {"localhost:443", "http://localhost", NULL, "http://localhost"},
    {"localhost", "http://localhost.example.com", NULL, "http://localhost.example.com"},
    {"localhost", "http://localhost@example.com", NULL, "http://localhost@example.com"},
    {"localhost", "", NULL, "origin \"\""},
    {"localhost", "null", NULL, "null"},
    {"localhost", "null", "null", NULL},
    {"localhost", "https://example.com", "*", NULL},
    {"localhost", "https://example.com", "https://Example.com:443/", NULL},
    {"localhost", "capacitor://localhost:1", "capacitor://localhost:1", NULL},
    {"localhost", "http://example.com", "https://example.com", "http://example.com"},
    {"localhost", "https://example.com:8443", "https://example.com", "https://example.com:8443"},
    /* DNS rebinding, and then the same names behind a proxy. */
    {"example.com:7777", "http://example.com:7777", NULL, "the name \"example.com:7777\""},
    {"127.0.0.1.example.com", "http://127.0.0.1.example.com", NULL, "127.0.0.1.example.com"},
    {"example.com", "https://example.com", "https://example.com", NULL},
    {"example.com" PROXIED, "https://example.com", NULL, NULL},
    {"example.com" PROXIED, "https://example.org", NULL, "https://example.org"},
};

TEST_EACH(an_origin_must_be_the_servers_own_or_listed, i, FS_COUNT(origins))
{
    fs_site *site = visitors_start();
    site->origins.allowed = &origins[i].listed;
    site->origins.allowed_count = origins[i].listed != NULL;
    visitor *ann = visitor_ask(
        "GET / HTTP/1.1\r\nHost: %s\r\nOrigin: %s\r\n" WS_UPGRADE WS_VERSION WS_KEY "\r\n",
        origins[i].host, origins[i].origin);
    if (origins[i].refusal) {
        assert_contains(visitor_body(ann, 403), origins[i].refusal);
        assert_contains(visitor_body(ann, 403), "--allow-origin");
        assert_contains(ann->warning.message, origins[i].refusal);
    } else {
        assert_contains(visitor_text(ann), WS_ACCEPT);
    }
    visitors_finish();
}

TEST(a_public_server_answers_to_any_name)
{
    visitors_start()->origins.loopback_host = NULL;
    visitor *ann = visitor_ask(
        "GET / HTTP/1.1\r\nHost: example.com\r\nOrigin: http://example.com\r\n" WS_UPGRADE
            WS_VERSION WS_KEY "\r\n");
    assert_contains(visitor_text(ann), WS_ACCEPT);
    visitors_finish();
}

TEST(a_quoted_header_stays_text)
{
    visitors_start();
    visitor *ann = visitor_ask(GET WS_UPGRADE WS_VERSION WS_KEY "Origin: a\xc2\x9b\xff\r\n\r\n");
    assert_contains(visitor_body(ann, 403), "\"a???\"");
    visitors_finish();
}

TEST(files_are_served_by_their_exact_paths)
{
    static const fs_web_file files[] = {{"/", "text/html", LITERAL_BYTES("<p>")},
                                        {"/page.js", "text/javascript", LITERAL_BYTES("go()")}};
    fs_site *site = visitors_start();
    assert_contains(visitor_body(visitor_ask(GET "\r\n"), 200), "left out of this build");
    site->files = files;
    site->file_count = FS_COUNT(files);

    visitor *page = visitor_ask("GET /?room=r1 HTTP/1.0\n\n");
    ck_assert_str_eq(visitor_body(page, 200), "<p>");
    assert_contains(visitor_text(page), "\r\nContent-Type: text/html\r\n");
    assert_contains(visitor_text(page), "\r\nX-Content-Type-Options: nosniff\r\n");
    assert_contains(visitor_text(page), "\r\nContent-Security-Policy: default-src 'none';");
    visitor *get = visitor_ask("GET /page.js HTTP/1.1\r\n\r\n");
    ck_assert_str_eq(visitor_body(get, 200), "go()");
    visitor *head = visitor_ask("HEAD /page.js HTTP/1.1\r\n\r\n");
    ck_assert_uint_eq(head->received.size, get->received.size - strlen("go()"));
    ck_assert_mem_eq(head->received.data, get->received.data, head->received.size);
    visitor_body(visitor_ask("GET /page HTTP/1.1\r\n\r\n"), 404);
    visitors_finish();
}

static visitor *ask_for_rooms(const char *headers)
{
    return visitor_ask("GET /rooms HTTP/1.1\r\n%s\r\n\r\n", headers);
}

static json_t *listing(void)
{
    return only_like(objects_of_lines(visitor_body(ask_for_rooms("Host: localhost"), 200)), "{}");
}

TEST(rooms_are_listed_by_name_up_to_a_limit)
{
    visitors_start();
    ck_assert_int_eq(object_int(listing(), "total"), 0);
    visitor_join("'room':'b'");
    visitor_join("'room':'b'");
    visitor_join("'room':'b','role':'spectator'");
    visitor_join("'room':'<\\\"狼'");
    ck_assert_str_eq(objects_column(json_object_get(listing(), "rooms"), "room"), "<\"狼 b");
    only_like(json_object_get(listing(), "rooms"),
              "{'room':'b','players':2,'spectators':1,'pack':'arena','map':'arena'}");

    for (int i = 0; i < FS_LISTED_ROOMS_MAX; i++) {
        char join[128];
        snprintf(join, sizeof join, "{'op':'join','protocol':1,'room':'r%d'}", i);
        visitor_say(visitor_upgrade(), join);
    }
    ck_assert_int_eq(object_int(listing(), "total"), FS_LISTED_ROOMS_MAX + 2);
    ck_assert_uint_eq(json_array_size(json_object_get(listing(), "rooms")), FS_LISTED_ROOMS_MAX);
    host_run(1);
    visitors_finish();
}

TEST_EACH(a_server_that_needs_tickets_lists_no_rooms, is_open, 2)
{
    host_def()->secrets.current = (fs_bytes)LITERAL_BYTES("0123456789abcdef0123456789abcdef");
    host_def()->is_open = is_open;
    visitors_start();
    assert_contains(visitor_body(ask_for_rooms("Host: localhost"), is_open ? 200 : 403),
                    is_open ? "total" : "tickets");
    visitors_finish();
}

TEST(only_allowed_pages_read_the_rooms)
{
    fs_site *site = visitors_start();
    site->origins.allowed = (const char *[]){"https://example.com"};
    site->origins.allowed_count = 1;
    visitor *listed = ask_for_rooms("Host: localhost\r\nOrigin: https://example.com");
    assert_contains(visitor_text(listed), "\r\nAccess-Control-Allow-Origin: *\r\n");
    visitor_body(ask_for_rooms("Host: example.com"), 200);
    visitor_body(ask_for_rooms("Host: localhost\r\nOrigin: https://example.org"), 403);
    visitor_body(ask_for_rooms("Host: example.org"), 403);
    /* A page could have added the first of these itself. */
    visitor_body(ask_for_rooms("Host: example.org" PROXIED), 403);
    visitor_body(ask_for_rooms("Host: example.org\r\nVia: 1.1 nginx"), 200);
    visitors_finish();
}
