/* The server behind a real nginx, which runs tools/deploy/nginx.conf. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "disk/file.h"
#include "support/program.h"
#include "support/web_client.h"

#define STREAM_MODULE "/usr/lib/nginx/modules/ngx_stream_module.so"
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

/* The tests speak no TLS, so each of the file's two ports gets a tunnel that does. */
typedef struct proxy_ports {
    int web;
    int web_tunnel;
    int tcp;
    int tcp_tunnel;
} proxy_ports;

static void replace(fs_buffer *text, const char *mark, const char *with)
{
    const char *rest = (const char *)text->data;
    ck_assert_msg(strstr(rest, mark), "nginx.conf has no %s", mark);
    fs_buffer changed = {0};
    for (const char *found; (found = strstr(rest, mark)); rest = found + strlen(mark))
        fs_buffer_print(&changed, "%.*s%s", (int)(found - rest), rest, with);
    fs_buffer_print(&changed, "%s", rest);
    fs_buffer_free(text);
    *text = changed;
}

#define REPLACE(text, mark, ...)                                                                   \
    do {                                                                                           \
        char with[1024];                                                                           \
        snprintf(with, sizeof with, __VA_ARGS__);                                                  \
        replace(text, mark, with);                                                                 \
    } while (0)

#define TUNNEL "server { listen 127.0.0.1:%d; proxy_pass 127.0.0.1:%d; }\n"

static const char *write_config(proxy_ports ports, int server_port, const char *location,
                                int timeout_s)
{
    fs_buffer text = {0};
    fs_error error;
    ck_assert(fs_file_read(FORMSHIFT_SOURCE_DIR "/tools/deploy/nginx.conf", &text, &error));
    fs_buffer_append(&text, "", 1);
    /* Those files name their modules from a prefix that is not the test's. */
    replace(&text, "include /etc/nginx/modules-enabled/*.conf;",
            access(STREAM_MODULE, F_OK) == 0 ? "load_module " STREAM_MODULE ";" : "");
    REPLACE(&text, "127.0.0.1:7777", "127.0.0.1:%d", server_port);
    REPLACE(&text, "listen 443 ", "listen 127.0.0.1:%d ", ports.web);
    REPLACE(&text, "listen 7443 ", "proxy_ssl off; listen 127.0.0.1:%d ", ports.tcp);
    REPLACE(&text, "location / {",
            "location /bare/ { proxy_pass http://127.0.0.1:%d/; } location %s {", server_port,
            location);
    REPLACE(&text, "\nhttp {",
            "\nhttp { proxy_read_timeout %ds; client_body_temp_path temp; proxy_temp_path temp;\n"
            "fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;",
            timeout_s);
    REPLACE(&text, "\nstream {",
            "\nstream { proxy_ssl on; proxy_ssl_verify on; proxy_ssl_name example.com;\n"
            "proxy_ssl_trusted_certificate tls/fullchain.pem;\n" TUNNEL TUNNEL,
            ports.web_tunnel, ports.web, ports.tcp_tunnel, ports.tcp);
    const char *path = scratch_write("nginx.conf", (const char *)text.data);
    fs_buffer_free(&text);
    return path;
}

static void make_certificate(void)
{
    const char *key = scratch_write("tls/privkey.pem", "");
    const char *certificate = scratch_path("tls/fullchain.pem");
    pid_t openssl = fork();
    if (openssl == 0) {
        execlp("openssl", "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
               "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=example.com", "-keyout", key,
               "-out", certificate, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    ck_assert_int_eq(waitpid(openssl, &status, 0), openssl);
    ck_assert_msg(status == 0, "openssl is missing, or made no certificate");
}

/* This keeps a port from others, and lets nginx bind it too. */
static int hold_port(int *port)
{
    const int on = 1;
    int holder = loopback_bind(port);
    ck_assert_int_eq(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), 0);
    return holder;
}

static void stop_nginx(void)
{
    if (nginx > 0 && kill(nginx, SIGKILL) == 0)
        waitpid(nginx, NULL, 0);
}

static proxy_ports start_nginx(const program *server, const char *location, int timeout_s)
{
    proxy_ports ports;
    const int holders[] = {hold_port(&ports.web), hold_port(&ports.web_tunnel),
                           hold_port(&ports.tcp), hold_port(&ports.tcp_tunnel)};
    make_certificate();
    const char *path = find_nginx();
    const char *config = write_config(ports, server->port, location, timeout_s);
    const char *prefix = scratch_path(".");
    nginx = fork();
    if (nginx == 0) {
        execl(path, "nginx", "-p", prefix, "-c", config, "-g",
              "daemon off; master_process off; pid nginx.pid; error_log stderr;", (char *)NULL);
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
    for (size_t i = 0; i < FS_COUNT(holders); i++)
        close(holders[i]);
    return ports;
}

static void assert_one_match_verifies(program *server)
{
    program_exited(program_end(server, SIGTERM), 0);
    only_like(program_json(program_run("replay verify --db test.db --json")),
              "{'verdict':'match'}");
}

TEST_EACH(bots_play_a_match_through_tls, is_websocket, 2)
{
    program *server = program_serve("");
    proxy_ports ports = start_nginx(server, "/", 60);
    json_t *report = only_like(
        program_json(program_run("bots --connect 127.0.0.1:%d --clients 4 --seconds 1 --json %s",
                                 is_websocket ? ports.web_tunnel : ports.tcp_tunnel,
                                 is_websocket ? "--ws" : "")),
        "{'joined':4,'errors':0}");
    ck_assert_int_ge(object_int(report, "commands_acked"), 4 * 10);
    assert_one_match_verifies(server);
}

TEST(a_page_under_a_sub_path_plays_and_other_origins_do_not)
{
    program *server = program_serve("");
    int port = start_nginx(server, "/arena/", 60).web_tunnel;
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
    int port = start_nginx(server, "/", 60).web_tunnel;
    const char *head = web_read_head(
        web_ask(port, "GET /bare/ HTTP/1.1\r\n" SITE WS_UPGRADE WS_VERSION WS_KEY "\r\n"));
    assert_contains(head, "HTTP/1.1 400");
    program_await(server, "a proxy must pass that header on");
}

TEST(f15_heartbeats_outlast_the_read_timeout)
{
    program *server = program_serve("");
    int port = start_nginx(server, "/arena/", READ_TIMEOUT_S).web_tunnel;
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
