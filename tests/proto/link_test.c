/* The client's link over WebSocket, against a server that the test plays. */
#include <formshift/client.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/link.h"
#include "support/program.h"
#include "support/web_client.h"
#include "websocket/key.h"

#define BYTES(literal) ((fs_bytes)LITERAL_BYTES(literal))

static fs_link client = {.socket = -1, .uses_websocket = true};
static fs_buffer frames;
static fs_error failure;

/* Returns the server's socket, once the request has been read. */
static int open_link(fs_buffer *acceptance)
{
    int port;
    int listener = loopback_bind(&port);
    ck_assert_int_eq(listen(listener, 1), 0);
    ck_assert(fs_link_open(&client, "127.0.0.1", port, &failure));
    fs_buffer_append(&client.unsent, "\0\0\0\2hi", 6);
    while (!client.is_connected)
        ck_assert(fs_link_wait(&client, 1000, &failure));
    fs_link_flush(&client);
    ck_assert_msg(!fs_link_wants_write(&client), "it would spin until the handshake ends");
    int server = accept(listener, NULL, NULL);
    const char *key = strstr(web_read_head(server), "Sec-WebSocket-Key: ");
    ck_assert_ptr_nonnull(key);
    key += strlen("Sec-WebSocket-Key: ");
    if (acceptance)
        fs_buffer_print(acceptance,
                        "HTTP/1.1 101 OK\r\n" WS_UPGRADE "Sec-WebSocket-Accept: %s\r\n\r\n",
                        fs_websocket_accept_of((fs_text){key, strcspn(key, "\r")}).text);
    return server;
}

static void read_until_it_fails(size_t room)
{
    uint8_t bytes[4096];
    for (size_t size = room; fs_link_read(&client, bytes, &size, &failure); size = room) {
        fs_buffer_append(&frames, bytes, size);
        ck_assert(fs_link_wait(&client, 1000, &failure));
    }
    fs_link_close(&client);
}

static void expect_frame(int server, int first_byte, fs_bytes payload)
{
    uint8_t bytes[64];
    ck_assert_int_eq(recv(server, bytes, 6 + payload.size, MSG_WAITALL), 6 + payload.size);
    ck_assert_int_eq(bytes[0], first_byte);
    ck_assert_uint_eq(bytes[1], 0x80 | payload.size);
    for (size_t i = 0; i < payload.size; i++)
        ck_assert_int_eq(bytes[6 + i] ^ bytes[2 + i % 4], payload.data[i]);
}

static const size_t read_sizes[] = {1, 3, 4096};

TEST_EACH(f12_messages_become_frames_however_they_are_read, i, FS_COUNT(read_sizes))
{
    fs_buffer bytes = {0};
    int server = open_link(&bytes);
    fs_buffer_print(&bytes, "\x82\x01x\x02\x02gh\x89\x01?\x80\x01i");
    loopback_write(server, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
    shutdown(server, SHUT_WR);
    read_until_it_fails(read_sizes[i]);
    ck_assert_str_eq(failure.message, "the server closed the connection");
    ck_assert_uint_eq(frames.size, 12);
    ck_assert_mem_eq(frames.data, "\0\0\0\1x\0\0\0\3ghi", 12);
    /* With everything in one read, the pong is made before the waiting frame is taken. */
    if (read_sizes[i] < 4096)
        expect_frame(server, WS_FINAL | WS_BINARY, BYTES("hi"));
    expect_frame(server, WS_FINAL | WS_PONG, BYTES("?"));
}

static const struct {
    bool is_accepted;
    const char *bytes;
    const char *cause;
} bad_servers[] = {
    {false, "HTTP/1.1 403 Forbidden\r\n\r\nnot \x1b[1myou\n", "failed: HTTP 403: not ?[1myou"},
    {false, "HTTP/1.1 101 OK\r\n" WS_UPGRADE WS_ACCEPT "\r\n", "does not match the key"},
    {false, "HTTP/1.1 101 OK\r\n\r\n", "no upgrade"},
    {false, "hello\r\n\r\n", "the WebSocket handshake failed"},
    {true, "\x81\x01x", "text message"},
    {true, "\x82\x7e\x40\x01x", "the limit is 16384"},
    {true, "\x82\x81maskx", "must not be masked"},
    {true, "\x88\x02\x03\xe9", "the server closed the connection"},
};

TEST_EACH(a_failure_names_its_cause, i, FS_COUNT(bad_servers))
{
    fs_buffer bytes = {0};
    int server = open_link(bad_servers[i].is_accepted ? &bytes : NULL);
    fs_buffer_print(&bytes, "%s", bad_servers[i].bytes);
    loopback_write(server, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
    read_until_it_fails(4096);
    assert_contains(failure.message, bad_servers[i].cause);
    ck_assert_uint_eq(frames.size, 0);
}

TEST_EACH(a_client_asks_for_its_path, has_path, 2)
{
    fs_client_def def = fs_client_def_default();
    int listener = loopback_bind(&def.port);
    ck_assert_int_eq(listen(listener, 1), 0);
    def.room = "r1";
    def.websocket = true;
    def.websocket_path = has_path ? "/arena/?v=1" : NULL;
    fs_client *game = fs_client_connect(&def);
    while (fs_client_wants_write(game))
        fs_client_poll(game, 10);
    int server = accept(listener, NULL, NULL);
    assert_contains(web_read_head(server),
                    has_path ? "GET /arena/?v=1 HTTP/1.1" : "GET / HTTP/1.1");
    close(server);
    while (fs_client_poll(game, 10) != FS_CLIENT_CLOSED)
        continue;
    ck_assert_str_eq(fs_client_error_code(game), "connect_failed");
    fs_client_close(game);
}
