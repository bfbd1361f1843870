/* `formshift serve` as a web server, over real sockets. */
#include <sys/socket.h>
#include <unistd.h>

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
    program_exited(program_end(server, SIGTERM), 0);
    web_await(web, "{'op':'error','code':'shutting_down'}");
    web_await(web, "{'ws':'close','code':1001}");
    ck_assert_ptr_null(web_read_message(web));
}

TEST(an_error_arrives_although_a_huge_message_is_still_coming)
{
    static const uint8_t huge[100 * 1024];
    program *server = program_serve("");
    int web = web_upgrade(server->port, "/", HOST);
    fs_buffer bytes = {0};
    ws_append(&bytes, WS_FINAL | WS_BINARY, (fs_bytes){huge, sizeof huge});
    loopback_write(web, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
    web_await(web, "{'op':'error','code':'frame_too_large'}");
    web_await(web, "{'ws':'close','code':1009}");
    program_exited(program_end(server, SIGTERM), 0);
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
    program_exited(program_end(server, SIGTERM), 0);
}

TEST(a_client_may_shut_its_side_once_it_has_asked)
{
    program *server = program_serve("");
    int socket = web_ask(server->port, "GET /rooms HTTP/1.1\r\n" HOST "\r\n");
    shutdown(socket, SHUT_WR);
    const char *response = web_read_rest(socket);
    assert_contains(response, "\r\n\r\n{\"rooms\":[],\"total\":0}\n");
    program_exited(program_end(server, SIGTERM), 0);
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
