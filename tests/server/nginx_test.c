/* The server behind a real nginx, which is set up with the block in docs/websocket.md. */
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pack/file.h"
#include "support/program.h"
#include "support/web_client.h"

#define SITE "Host: example.com:8080\r\n"

enum { READ_TIMEOUT_S = 5 };

static pid_t nginx;

static const char *find_nginx(void)
{
    static const char *const paths[] = {"/usr/sbin/nginx", "/usr/bin/nginx", "/usr/local/bin/nginx",
                                        "/usr/local/sbin/nginx"};
    for (size_t i = 0; i < FS_COUNT(paths); i++)
        if (access(paths[i], X_OK) == 0)
            return paths[i];
    ck_abort_msg("nginx is missing. On Debian and Ubuntu it is nginx-light.");
    return NULL;
}

/* Appends the text as far as `mark`, and returns what follows that. */
static const char *copy_until(fs_buffer *out, const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    ck_assert_msg(found, "the manual's nginx block has no %s", mark);
    if (out)
        fs_buffer_append(out, text, (size_t)(found - text));
    return found + strlen(mark);
}

static void append_documented_block(fs_buffer *out, const char *location, int server_port)
{
    fs_buffer manual = {0};
    fs_error error;
    ck_assert(fs_file_read(FORMSHIFT_SOURCE_DIR "/docs/websocket.md", &manual, &error));
    fs_buffer_append(&manual, "", 1);
    const char *rest = copy_until(NULL, (const char *)manual.data, "```nginx\n");
    rest = copy_until(out, rest, "/arena/");
    fs_buffer_print(out, "%s", location);
    rest = copy_until(out, rest, "7777");
    fs_buffer_print(out, "%d", server_port);
    copy_until(out, rest, "```");
    fs_buffer_free(&manual);
}

static const char *write_config(int port, int server_port, const char *location, int timeout_s)
{
    fs_buffer text = {0};
    fs_buffer_print(&text,
                    "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
                    "events {}\n"
                    "http { access_log off; client_body_temp_path temp; proxy_temp_path temp;\n"
                    "fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;\n"
                    "server { listen 127.0.0.1:%d; proxy_read_timeout %ds;\n",
                    port, timeout_s);
    append_documented_block(&text, location, server_port);
    fs_buffer_print(&text, "location /bare/ { proxy_pass http://127.0.0.1:%d/; } } }\n",
                    server_port);
    const char *path = scratch_write("nginx.conf", (const char *)text.data);
    fs_buffer_free(&text);
    return path;
}

static void stop_nginx(void)
{
    if (nginx > 0 && kill(nginx, SIGKILL) == 0)
        waitpid(nginx, NULL, 0);
}

static int start_nginx(const program *server, const char *location, int timeout_s)
{
    /* This keeps the port from others, and lets nginx bind it too. */
    const int on = 1;
    int port;
    int holder = loopback_bind(&port);
    ck_assert_int_eq(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), 0);
    const char *path = find_nginx();
    const char *config = write_config(port, server->port, location, timeout_s);
    const char *prefix = scratch_path(".");
    nginx = fork();
    if (nginx == 0) {
        execl(path, "nginx", "-p", prefix, "-c", config, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    ck_assert_int_gt(nginx, 0);
    atexit(stop_nginx);
    /* It writes this file once it listens. */
    const char *pid_file = scratch_path("nginx.pid");
    for (int rounds = 0; access(pid_file, F_OK) != 0; keep_waiting(&rounds, "nginx")) {
        if (waitpid(nginx, NULL, WNOHANG) == nginx) {
            nginx = 0;
            ck_abort_msg("nginx did not start");
        }
    }
    close(holder);
    return port;
}

static void assert_one_match_verifies(program *server)
{
    program_exited(program_end(server, SIGTERM), 0);
    only_like(program_json(program_run("replay verify --db test.db --json")),
              "{'verdict':'match'}");
}

TEST(bots_play_a_match_through_it)
{
    program *server = program_serve("");
    int port = start_nginx(server, "/", 60);
    json_t *report =
        only_like(program_json(program_run(
                      "bots --connect 127.0.0.1:%d --ws --clients 4 --seconds 1 --json", port)),
                  "{'joined':4,'errors':0}");
    ck_assert_int_ge(object_int(report, "commands_acked"), 4 * 10);
    assert_one_match_verifies(server);
}

TEST(a_page_under_a_sub_path_plays_and_other_origins_do_not)
{
    program *server = program_serve("");
    int port = start_nginx(server, "/arena/", 60);
    int ann = web_upgrade(port, "/arena/", SITE "Origin: http://example.com:8080\r\n");
    web_say(ann, "{'op':'join','protocol':1,'room':'r1'}");
    web_await(ann, "{'op':'welcome'}");
    web_say(ann, "{'op':'switch','form':'wolf'}");

    const char *text = web_read_rest(web_ask(port, "GET /arena/rooms HTTP/1.0\r\n" SITE "\r\n"));
    assert_contains(text, "{\"room\":\"r1\",\"players\":1,");
    text = web_read_rest(web_ask(port, "GET /arena/ HTTP/1.0\r\n" SITE "\r\n"));
    assert_contains(text, "HTTP/1.1 200 OK");
    text = web_read_head(web_ask(port, "GET /arena/ HTTP/1.1\r\n" SITE WS_UPGRADE WS_VERSION WS_KEY
                                       "Origin: http://example.org\r\n\r\n"));
    assert_contains(text, "HTTP/1.1 403");

    web_say(ann, "{'op':'leave'}");
    web_await(ann, "{'ws':'close','code':1000}");
    program_await(server, "the origin \"http://example.org\"");
    int rounds = 0;
    while (
        !strstr(web_read_rest(web_ask(server->port, "GET /rooms HTTP/1.0\r\n\r\n")), "\"total\":0"))
        keep_waiting(&rounds, "the room to close");
    assert_one_match_verifies(server);
    const char *match = object_text(
        only_like(program_json(program_run("replay list --db test.db --json")), "{}"), "id");
    only_like(program_json(program_run("replay events %s --db test.db --json", match)),
              "{'type':'phase','phase':'windup'}");
}

TEST(a_proxy_that_drops_the_upgrade_is_named)
{
    program *server = program_serve("");
    int port = start_nginx(server, "/", 60);
    const char *head = web_read_head(
        web_ask(port, "GET /bare/ HTTP/1.1\r\n" SITE WS_UPGRADE WS_VERSION WS_KEY "\r\n"));
    assert_contains(head, "HTTP/1.1 400");
    program_await(server, "a proxy must pass that header on");
}

TEST(f15_heartbeats_outlast_the_read_timeout)
{
    program *server = program_serve("");
    int port = start_nginx(server, "/arena/", READ_TIMEOUT_S);
    int idler = web_upgrade(port, "/arena/", SITE);
    int spectator = web_upgrade(port, "/arena/", SITE);
    web_say(spectator, "{'op':'join','protocol':1,'room':'r1','role':'spectator'}");
    for (int second = 0; second < READ_TIMEOUT_S + 2; second++)
        web_await(spectator, "{'ws':'ping'}");
    /* Nothing is sent before a join, so this one shows that nginx does cut silent links. */
    ck_assert_ptr_null(web_read_message(idler));
    web_say(spectator, "{'op':'ping'}");
    web_await(spectator, "{'op':'pong'}");
}
