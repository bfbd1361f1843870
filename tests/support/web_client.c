#include "support/web_client.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/socket.h>

static fs_buffer text;

int web_ask(int port, const char *request, ...)
{
    char bytes[4096];
    va_list arguments;
    va_start(arguments, request);
    vsnprintf(bytes, sizeof bytes, request, arguments);
    va_end(arguments);
    int socket = loopback_connect(port);
    loopback_write(socket, (fs_bytes){(const uint8_t *)bytes, strlen(bytes)});
    return socket;
}

const char *web_read_head(int socket)
{
    text.size = 0;
    do {
        char next;
        ck_assert_msg(recv(socket, &next, 1, 0) == 1, "the connection closed before a response");
        fs_buffer_print(&text, "%c", next);
    } while (!strstr((const char *)text.data, "\r\n\r\n"));
    return (const char *)text.data;
}

const char *web_read_rest(int socket)
{
    char bytes[4096];
    text.size = 0;
    for (ssize_t size; (size = recv(socket, bytes, sizeof bytes, 0)) > 0;)
        fs_buffer_append(&text, bytes, (size_t)size);
    fs_buffer_append(&text, "", 1);
    return (const char *)text.data;
}

int web_upgrade(int port, const char *path, const char *headers)
{
    int socket =
        web_ask(port, "GET %s HTTP/1.1\r\n%s" WS_UPGRADE WS_VERSION WS_KEY "\r\n", path, headers);
    const char *head = web_read_head(socket);
    assert_contains(head, WS_ACCEPT);
    return socket;
}

void web_say(int socket, const char *pattern)
{
    fs_buffer bytes = {0};
    ws_append_json(&bytes, pattern);
    loopback_write(socket, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
}

static bool is_like(json_t *message, const char *pattern)
{
    return json_is_object(message) &&
           count_like(object_keep(json_pack("[O]", message)), "%s", pattern) == 1;
}

/* A byte at a time, so that it takes nothing of the next. */
json_t *web_read_message(int socket)
{
    fs_buffer bytes = {0};
    json_t *message = NULL;
    while (!message && recv(socket, fs_buffer_extend(&bytes, 1), 1, 0) == 1)
        message = ws_take(&(fs_bytes){bytes.data, bytes.size});
    if (is_like(message, "{'ws':'ping'}")) {
        bytes.size = 0;
        ws_append_pong(&bytes, message);
        send(socket, bytes.data, bytes.size, MSG_NOSIGNAL);
    }
    fs_buffer_free(&bytes);
    return message;
}

json_t *web_await(int socket, const char *pattern)
{
    for (;;) {
        json_t *message = web_read_message(socket);
        ck_assert_msg(message, "the connection closed before %s", pattern);
        if (is_like(message, pattern))
            return message;
    }
}
