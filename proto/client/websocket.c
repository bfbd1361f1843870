#include "client/websocket.h"

#include <string.h>

#include "websocket/http.h"
#include "websocket/key.h"

/* Pings go unanswered while more than this waits, so that pongs cannot pile up. */
enum { PONG_BACKLOG_BYTES_MAX = 64 * 1024 };

void fs_client_websocket_start(fs_client_websocket *self, const char *host, int port,
                               const char *path)
{
    fs_label key = fs_websocket_new_key();
    self->accept = fs_websocket_accept_of(fs_text_of(key.text));
    bool is_ipv6 = strchr(host, ':') != NULL;
    fs_buffer_print(&self->outgoing,
                    "GET %s HTTP/1.1\r\nHost: %s%s%s:%d\r\n"
                    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                    path, is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "", port, key.text);
}

void fs_client_websocket_send(fs_client_websocket *self, fs_buffer *frames)
{
    if (self->is_open)
        fs_websocket_write_frames(&self->outgoing, FS_WEBSOCKET_CLIENT, fs_buffer_bytes(frames));
    if (self->is_open || self->has_ended)
        fs_buffer_clear(frames);
}

void fs_client_websocket_end(fs_client_websocket *self, int close_code)
{
    if (self->is_open)
        fs_websocket_write_close(&self->outgoing, FS_WEBSOCKET_CLIENT, close_code, "");
    self->is_open = false;
    self->has_ended = true;
}

/* `body` is as much of it as came with the head. */
static bool check_response(const fs_client_websocket *self, fs_bytes body, fs_error *error)
{
    fs_http_head head;
    if (!fs_http_parse_response(fs_buffer_bytes(&self->head), &head, error))
        return false;
    if (head.status != FS_HTTP_SWITCHING_PROTOCOLS) {
        const uint8_t *line_end = body.size > 0 ? memchr(body.data, '\n', body.size) : NULL;
        fs_error_set(error, "HTTP %d", head.status);
        if (line_end && body.data[0] != '<')
            fs_error_append(error, ": %.*s", (int)(line_end - body.data), (const char *)body.data);
        return false;
    }
    if (!fs_http_lists(&head, "Upgrade", "websocket") ||
        !fs_http_lists(&head, "Connection", "upgrade"))
        return fs_fail(error, "the answer is no upgrade to WebSocket");
    return fs_text_is(fs_http_value(&head, "Sec-WebSocket-Accept"), self->accept.text) ||
           fs_fail(error, "Sec-WebSocket-Accept does not match the key");
}

static void read_handshake(fs_client_websocket *self, fs_bytes *in)
{
    fs_error *error = &self->why_ended;
    fs_http_progress progress = fs_http_collect(&self->head, in);
    if (progress == FS_HTTP_PARTIAL)
        return;
    self->is_open = progress == FS_HTTP_WHOLE ? check_response(self, *in, error)
                                              : fs_fail(error, "the headers are over 16 KiB");
    self->has_ended = !self->is_open;
    if (self->has_ended)
        fs_error_prepend(error, "the WebSocket handshake failed: ");
    fs_buffer_free(&self->head);
}

void fs_client_websocket_receive(fs_client_websocket *self, fs_bytes bytes)
{
    if (!self->is_open && !self->has_ended)
        read_handshake(self, &bytes);
    while (self->is_open) {
        fs_websocket_message message =
            fs_websocket_read(&self->reader, FS_WEBSOCKET_CLIENT, &bytes, &self->why_ended);
        if (message.kind == FS_WEBSOCKET_NOTHING)
            return;
        if (message.kind == FS_WEBSOCKET_BINARY)
            fs_buffer_append(&self->frames, message.bytes.data, message.bytes.size);
        if (message.kind == FS_WEBSOCKET_PING && self->outgoing.size <= PONG_BACKLOG_BYTES_MAX)
            fs_websocket_write(&self->outgoing, FS_WEBSOCKET_CLIENT, FS_WEBSOCKET_PONG,
                               message.bytes);
        if (message.kind == FS_WEBSOCKET_CLOSE)
            fs_error_set(&self->why_ended, "the server closed the connection");
        if (message.kind == FS_WEBSOCKET_CLOSE || message.kind == FS_WEBSOCKET_FAULT)
            fs_client_websocket_end(self, message.close_code);
    }
}

void fs_client_websocket_free(fs_client_websocket *self)
{
    fs_buffer_free(&self->head);
    fs_websocket_reader_free(&self->reader);
    fs_buffer_free(&self->outgoing);
    fs_buffer_free(&self->frames);
}
