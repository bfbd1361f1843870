#include "support/admin_client.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/web_client.h"

program *admin_serve(const char *flags)
{
    return program_listening(program_start("FORMSHIFT_SECRET=" JWT_SECRET
                                           " serve --open --port 0 --admin-port 0 --db test.db %s",
                                           flags));
}

int admin_port_of(program *server)
{
    static const char mark[] = "the admin port is http://127.0.0.1:";
    program_await(server, mark);
    return (int)strtol(strstr(server->err, mark) + strlen(mark), NULL, 10);
}

static admin_answer read_answer(int socket)
{
    static fs_buffer head;
    static fs_buffer body;
    uint8_t bytes[16 * 1024];
    head.size = body.size = 0;
    fs_buffer_print(&head, "%s", web_read_head(socket));
    for (ssize_t size; (size = recv(socket, bytes, sizeof bytes, 0)) > 0;)
        fs_buffer_append(&body, bytes, (size_t)size);
    fs_buffer_print(&body, "%s", "");
    close(socket);
    const char *text = (const char *)head.data;
    json_t *json = json_loadb((const char *)body.data, body.size, 0, NULL);
    return (admin_answer){(int)strtol(text + strlen("HTTP/1.1 "), NULL, 10), text,
                          fs_buffer_bytes(&body), json ? object_keep(json) : NULL};
}

admin_answer admin_ask_with(int port, const char *secret, const char *line, const char *body)
{
    fs_buffer request = {0};
    fs_buffer_print(&request, "%s HTTP/1.1\r\nHost: localhost\r\n", line);
    if (secret)
        fs_buffer_print(&request, "Authorization: Bearer %s\r\n", secret);
    fs_buffer_print(&request, "Content-Length: %zu\r\n\r\n", strlen(body));
    for (const char *next = body; *next; next++)
        fs_buffer_append(&request, *next == '\'' ? "\"" : next, 1);
    int socket = loopback_connect(port);
    loopback_write(socket, fs_buffer_bytes(&request));
    fs_buffer_free(&request);
    return read_answer(socket);
}

static bool is_like(admin_answer answer, const char *pattern)
{
    return answer.json &&
           count_like(object_keep(json_pack("[O]", answer.json)), "%s", pattern) == 1;
}

json_t *admin_expect(admin_answer answer, int status, const char *pattern)
{
    ck_assert_msg(answer.status == status && is_like(answer, pattern),
                  "expected %d %s, got %d %.2000s", status, pattern, answer.status,
                  (const char *)answer.body.data);
    return answer.json;
}

admin_answer admin_await(program *server, const char *line, const char *pattern)
{
    for (int rounds = 0;; keep_waiting(&rounds, pattern)) {
        admin_answer answer = admin_ask(server, line, "");
        if (is_like(answer, pattern))
            return answer;
    }
}

double admin_metric(program *server, const char *sample)
{
    char start[256];
    snprintf(start, sizeof start, "\n%s ", sample);
    admin_answer answer = admin_ask_with(admin_port_of(server), NULL, "GET /metrics", "");
    const char *line = strstr((const char *)answer.body.data, start);
    ck_assert_msg(line, "the scrape has no %s", sample);
    return strtod(line + strlen(start), NULL);
}
