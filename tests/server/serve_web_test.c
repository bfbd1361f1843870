/* `formshift serve` as a web server, over real sockets. */
#include <sys/socket.h>
#include <unistd.h>

#include "io/server.h"
#include "support/program.h"
#include "support/web_client.h"

#define HOST "Host: localhost\r\n"

TEST(both_transports_share_a_room_and_hear_of_the_end)
{
    program *server = program_serve("--send-hz 20 --hold-seconds 7");
    int tcp = loopback_connect(server->port);
    int web = web_upgrade(server->port, "/", HOST);
    loopback_say(tcp, "{'op':'join','protocol':1,'room':'r1'}");
    const char *match = object_text(loopback_await(tcp, "welcome"), "match");
    web_say(web, "{'op':'join','protocol':1,'room':'r1'}");
    json_t *welcome = web_await(web, "{'op':'welcome'}");
    ck_assert_str_eq(object_text(welcome, "match"), match);
    ck_assert_int_eq(object_int(welcome, "send_hz"), 20);
    ck_assert_int_eq(object_int(welcome, "hold_s"), 7);
    program_exited(program_end(server, SIGINT), 0);
    web_await(web, "{'op':'error','code':'shutting_down'}");
    web_await(web, "{'ws':'close','code':1001}");
    ck_assert_ptr_null(web_read_message(web));
}

TEST(an_error_arrives_although_a_huge_message_is_still_coming)
{
    static uint8_t huge[100 * 1024];
    program *server = program_serve("");
    int web = web_upgrade(server->port, "/", HOST);
    fs_buffer bytes = {0};
    ws_append(&bytes, WS_FINAL | WS_BINARY, (fs_bytes){huge, sizeof huge});
    loopback_write(web, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
    web_await(web, "{'op':'error','code':'frame_too_large'}");
    web_await(web, "{'ws':'close','code':1009}");
    program_exited(program_end(server, SIGINT), 0);
}

TEST(a_client_that_pings_and_never_reads_is_cut_off)
{
    static const uint8_t payload[125];
    program *server = program_serve("");
    int web = web_upgrade(server->port, "/", HOST);
    web_say(web, "{'op':'join','protocol':1,'room':'r1'}");
    fs_buffer pings = {0};
    for (int i = 0; i < 1000; i++)
        ws_append(&pings, WS_FINAL | WS_PING, (fs_bytes){payload, sizeof payload});
    /* The server reads on for a moment after it has given up, so this goes at a gentle pace. */
    for (int rounds = 0; send(web, pings.data, pings.size, MSG_NOSIGNAL) > 0;) {
        ck_assert_int_lt(rounds, 1000);
        keep_waiting(&rounds, "the server to close");
    }
    fs_buffer_free(&pings);
    program_exited(program_end(server, SIGINT), 0);
}

/* The file is larger than the kernel's buffers, and the pause longer than a closing peer lingers.
 */
TEST(a_file_reaches_a_slow_client_that_has_shut_its_side)
{
    static uint8_t content[16 * 1024 * 1024];
    static uint8_t piece[1024 * 1024];
    const fs_web_file file = {"/big", "application/wasm", {content, sizeof content}};
    fs_server_def def = fs_server_def_default();
    def.port = 0;
    def.database = scratch_path("test.db");
    def.web_files = &file;
    def.web_file_count = 1;
    def.controls = fs_controls_create();
    uv_loop_t loop;
    fs_error error;
    uv_loop_init(&loop);
    fs_server *server = fs_server_start(&loop, &def, &error);
    ck_assert_ptr_nonnull(server);

    int socket = web_ask(fs_server_port(server), "GET /big HTTP/1.1\r\n" HOST "\r\n");
    shutdown(socket, SHUT_WR);
    while (fs_controls_status(def.controls).loop.core.ticks < 60)
        uv_run(&loop, UV_RUN_ONCE);
    const char *head = web_read_head(socket);
    assert_contains(head, "Content-Length: 16777216\r\n");
    size_t total = 0;
    for (ssize_t size; (size = recv(socket, piece, sizeof piece, MSG_DONTWAIT)) != 0;) {
        total += size > 0 ? (size_t)size : 0;
        uv_run(&loop, size > 0 ? UV_RUN_NOWAIT : UV_RUN_ONCE);
    }
    ck_assert_uint_eq(total, sizeof content);
    while (fs_controls_status(def.controls).loop.core.connections > 0)
        uv_run(&loop, UV_RUN_ONCE);

    fs_server_stop(server);
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert(fs_server_finish(server, &error));
    fs_controls_destroy(def.controls);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
}

TEST(origins_come_from_the_variable_and_a_refusal_is_logged)
{
    program *server = program_listening(
        program_start("FORMSHIFT_ALLOW_ORIGIN=https://example.com;http://localhost:5173 "
                      "serve --port 0 --db test.db"));
    close(web_upgrade(server->port, "/", HOST "Origin: https://example.com\r\n"));
    close(web_upgrade(server->port, "/", HOST "Origin: http://localhost:5173\r\n"));
    const char *response = web_read_rest(
        web_ask(server->port,
                "GET / HTTP/1.1\r\nHost: example.org\r\nOrigin: http://example.org\r\n" WS_UPGRADE
                    WS_VERSION WS_KEY "\r\n"));
    assert_contains(response, "HTTP/1.1 403");
    program_await(server, "refused a client: this server is on loopback");
}

static const char *const bad_flags[][2] = {
    {"--allow-origin example.com", "--allow-origin: expected * or an origin"},
    {"--allow-origin https://example.com/game", "got \"https://example.com/game\""},
    {"--allow-origin https://*.example.com", "--allow-origin"},
    {"--send-hz 0", "--send-hz: expected a whole number from 1 to 240"},
    {"--send-hz 31 --tick-hz 30", "--send-hz: expected at most the tick rate, 30"},
    {"--hold-seconds 3601", "--hold-seconds: expected a whole number from 0 to 3600"},
};

TEST_EACH(a_bad_flag_is_named, i, FS_COUNT(bad_flags))
{
    assert_refused(program_run("serve --port 0 --db test.db %s", bad_flags[i][0]), bad_flags[i][1]);
}
