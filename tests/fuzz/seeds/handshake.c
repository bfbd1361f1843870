#include "fuzz/seeds/seeds.h"
#include "support/websocket_frames.h"

#define HOST "Host: localhost:7777\r\n"
#define UPGRADE "GET / HTTP/1.1\r\n" HOST WS_UPGRADE WS_VERSION WS_KEY
#define JOIN "{'op':'join','protocol':1,'room':'r1'}"

enum { OPTIONS = 16 };

static const char *const requests[] = {
    "GET /page.js HTTP/1.1\r\n" HOST "\r\n",
    "HEAD /rooms HTTP/1.0\r\nHost: [::1]\r\n\r\n",
    "GET /route?a=%20 HTTP/1.1\r\n" HOST "Sec-Fetch-Site: same-origin\r\n\r\n",
    "GET http://localhost/ HTTP/1.1\n" HOST "A: b\r\n c\r\n\n",
    "POST / HTTP/1.1\r\n" HOST "Content-Length: 2\r\n\r\n{}",
    UPGRADE "Origin: https://game.example\r\n\r\n",
    UPGRADE "Origin: http://localhost:7777\r\nSec-WebSocket-Protocol: a, b\r\n\r\n",
    "\x16\x03\x01",
};

static fs_buffer begin(int options, const char *request)
{
    fs_buffer input = {0};
    fs_buffer_print(&input, "%c%c%s", options, options, request);
    return input;
}

TEST_EACH(each_request, options, OPTIONS)
{
    for (size_t i = (size_t)options % 3; i < FS_COUNT(requests); i += 3) {
        fs_buffer input = begin(options, requests[i]);
        seed_save("handshake", &input);
    }
}

TEST(messages)
{
    static const uint8_t long_payload[300] = {0xc5, 1, 41};
    fs_buffer input = begin(1, UPGRADE "\r\n");
    ws_append(&input, WS_BINARY, (fs_bytes)LITERAL_BYTES("\x81\xa2op"));
    ws_append(&input, WS_FINAL | WS_PING, (fs_bytes)LITERAL_BYTES("hi"));
    ws_append(&input, WS_FINAL | WS_MORE, (fs_bytes)LITERAL_BYTES("\xa4ping"));
    ws_append(&input, WS_FINAL | WS_PONG, (fs_bytes)LITERAL_BYTES("\0\0\0\1"));
    ws_append(&input, WS_FINAL | WS_CLOSE, (fs_bytes)LITERAL_BYTES("\x03\xe8ok"));
    seed_save("handshake", &input);

    input = begin(0, UPGRADE "\r\n");
    ws_append_json(&input, JOIN);
    seed_save_bytes("handshake", fs_buffer_bytes(&input));
    ws_append(&input, WS_FINAL | WS_BINARY, (fs_bytes){long_payload, sizeof long_payload});
    ws_append(&input, WS_FINAL | WS_TEXT, (fs_bytes)LITERAL_BYTES("{}"));
    seed_save("handshake", &input);

    input = begin(0, "");
    json_frames_append(&input, "{'op':'ping'}");
    seed_save("handshake", &input);
}

TEST(vocabulary)
{
    dictionary_add((dictionary){.target = "handshake"},
                   "\r\n \r\n\r\n OPTIONS CONNECT PRI HTTP/2.0 Origin: Host: null keep-alive, "
                   "Transfer-Encoding:chunked cross-site 127.0.0.1 .localhost :443 :80 "
                   "\x82\xfe \x82\xff \x88\x80 \x89\x80");
}
