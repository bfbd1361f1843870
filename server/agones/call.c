#include "agones/call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "websocket/http.h"
#include "websocket/http_response.h"

struct fs_sidecar_call {
    fs_sidecar_call_def def;
    uv_tcp_t socket;
    uv_timer_t deadline;
    uv_connect_t connecting;
    uv_write_t writing;
    int start_status;
    bool has_ended;
    fs_buffer request;
    fs_http_response response;
    char inbox[4096];
};

static void on_deadline_closed(uv_handle_t *handle)
{
    fs_sidecar_call *call = handle->data;
    fs_buffer_free(&call->request);
    fs_http_response_free(&call->response);
    free(call);
}

static void on_socket_closed(uv_handle_t *handle)
{
    fs_sidecar_call *call = handle->data;
    uv_close((uv_handle_t *)&call->deadline, on_deadline_closed);
}

void fs_sidecar_call_cancel(fs_sidecar_call *call)
{
    call->has_ended = true;
    uv_timer_stop(&call->deadline);
    uv_close((uv_handle_t *)&call->socket, on_socket_closed);
}

static void end(fs_sidecar_call *call, const char *cause)
{
    if (call->has_ended)
        return;
    fs_sidecar_call_cancel(call);
    fs_error failure;
    if (cause)
        fs_error_set(&failure, "%s: %s", call->def.request.target, cause);
    call->def.on_end(call->def.context, cause ? &failure : NULL);
}

static bool pass_lines(fs_sidecar_call *call, fs_error *error)
{
    fs_buffer *body = &call->response.body;
    for (const uint8_t *stop; body->size > 0 && (stop = memchr(body->data, '\n', body->size));) {
        fs_text line = {(const char *)body->data, (size_t)(stop - body->data)};
        if (!call->def.on_line(call->def.context, line, error))
            return false;
        fs_buffer_drop_front(body, line.size + 1);
        uv_timer_stop(&call->deadline);
    }
    return true;
}

static bool take(fs_sidecar_call *call, fs_bytes bytes, fs_error *error)
{
    const fs_http_response *response = &call->response;
    if (!fs_http_response_read(&call->response, bytes, error))
        return false;
    bool is_ok = response->status == FS_HTTP_OK;
    if (is_ok && call->def.on_line && !pass_lines(call, error))
        return false;
    if (response->body.size > FS_SIDECAR_LINE_BYTES_MAX)
        return fs_fail(error, "the answer is over %d bytes", FS_SIDECAR_LINE_BYTES_MAX);
    if (is_ok || !response->is_whole)
        return true;
    fs_text body = {(const char *)response->body.data, response->body.size};
    return fs_fail(error, "status %d, %.*s", response->status, FS_QUOTE_ARGS(body));
}

static void lend_inbox(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    fs_sidecar_call *call = handle->data;
    *buffer = uv_buf_init(call->inbox, sizeof call->inbox);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    fs_sidecar_call *call = stream->data;
    fs_bytes bytes = {(const uint8_t *)call->inbox, size > 0 ? (size_t)size : 0};
    fs_error error;
    if (size == 0)
        return;
    if (size < 0 && size != UV_EOF)
        end(call, uv_strerror((int)size));
    else if (!take(call, bytes, &error))
        end(call, error.message);
    else if (call->response.is_whole)
        end(call, NULL);
}

static void on_connect(uv_connect_t *connecting, int status)
{
    uv_stream_t *stream = connecting->handle;
    fs_sidecar_call *call = stream->data;
    if (call->has_ended)
        return;
    uv_buf_t bytes = uv_buf_init((char *)call->request.data, (unsigned)call->request.size);
    /* A write that fails later shows in the read. */
    if (status == 0)
        status = uv_write(&call->writing, stream, &bytes, 1, NULL);
    if (status == 0)
        status = uv_read_start(stream, lend_inbox, on_read);
    if (status != 0)
        end(call, uv_strerror(status));
}

static void on_deadline(uv_timer_t *timer)
{
    fs_sidecar_call *call = timer->data;
    end(call, call->start_status != 0 ? uv_strerror(call->start_status) : "no answer in time");
}

fs_sidecar_call *fs_sidecar_call_start(uv_loop_t *loop, const fs_sidecar_call_def *def)
{
    fs_sidecar_call *call = fs_alloc(sizeof *call);
    call->def = *def;
    fs_buffer_print(&call->request,
                    "%s HTTP/1.1\r\nHost: localhost:%" PRId32 "\r\nConnection: close\r\n"
                    "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                    def->request.target, def->port, strlen(def->request.body), def->request.body);
    uv_tcp_init(loop, &call->socket);
    uv_timer_init(loop, &call->deadline);
    call->socket.data = call->deadline.data = call;

    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", def->port, &address);
    call->start_status =
        uv_tcp_connect(&call->connecting, &call->socket, (struct sockaddr *)&address, on_connect);
    uv_timer_start(&call->deadline, on_deadline, call->start_status == 0 ? def->timeout_ms : 0, 0);
    return call;
}
