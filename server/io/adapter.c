#include "io/adapter.h"

#include <stdlib.h>

enum { PING_BYTES = 4 };

typedef struct fs_opening {
    fs_buffer received;
    fs_buffer refusal; /* The `error` frame that the core sent meanwhile. */
} fs_opening;

static const char tls_start[] = "\x16\x03";
static const char no_tls[] = "this port does not speak TLS; use ws:// or http://, or a proxy";

/* As length prefixes, all of these are far above the limit. Any other start is taken for one. */
static const char *const other_starts[] = {"GET ", "HEAD", "POST", "PUT ", "DELE",   "OPTI",
                                           "PATC", "CONN", "TRAC", "PRI ", tls_start};

static bool write_bytes(fs_adapter *self, fs_bytes bytes)
{
    return self->gateway->host.write(self, bytes, false);
}

static fs_buffer *begin_write(fs_adapter *self)
{
    self->gateway->outgoing.size = 0;
    return &self->gateway->outgoing;
}

static void end(fs_adapter *self)
{
    self->state = FS_ADAPTER_ENDED;
    self->gateway->host.end(self);
}

static void respond(fs_adapter *self, fs_response *response)
{
    write_bytes(self, fs_buffer_bytes(&response->start));
    if (response->file.size > 0)
        self->gateway->host.write(self, response->file, true);
    fs_buffer_free(&response->start);
    if (response->status != FS_HTTP_SWITCHING_PROTOCOLS)
        end(self);
}

static void refuse_request(fs_adapter *self, int status, const char *reason)
{
    fs_response response = {0};
    fs_routes_refuse(&response, status, "%s", reason);
    respond(self, &response);
}

static bool has_failed_with(const fs_adapter *self, fs_fault fault)
{
    return strcmp(self->error_code, fs_fault_code(fault)) == 0;
}

static bool send_messages(fs_adapter *self, fs_bytes frames)
{
    fs_buffer *out = begin_write(self);
    if (self->has_ping) {
        uint8_t id[PING_BYTES];
        fs_put_big_endian(id, sizeof id, self->ping_id);
        fs_websocket_write(out, FS_WEBSOCKET_SERVER, FS_WEBSOCKET_PING, (fs_bytes){id, sizeof id});
        self->has_ping = false;
    }
    fs_websocket_write_frames(out, FS_WEBSOCKET_SERVER, frames);
    return out->size == 0 || write_bytes(self, fs_buffer_bytes(out));
}

bool fs_adapter_send(void *adapter, fs_bytes frames)
{
    fs_adapter *self = adapter;
    if (self->state == FS_ADAPTER_TCP)
        return write_bytes(self, frames);
    if (self->state == FS_ADAPTER_WEBSOCKET)
        return send_messages(self, frames);
    if (self->state != FS_ADAPTER_ENDED)
        fs_buffer_append(&self->opening->refusal, frames.data, frames.size);
    return true;
}

/* It goes with the send that follows, to spare a write. */
void fs_adapter_ping(void *adapter, uint32_t id)
{
    fs_adapter *self = adapter;
    self->has_ping = true;
    self->ping_id = id;
}

static void send_close(fs_adapter *self, int code, const char *reason)
{
    fs_buffer *out = begin_write(self);
    fs_websocket_write_close(out, FS_WEBSOCKET_SERVER, code, reason);
    write_bytes(self, fs_buffer_bytes(out));
}

static int close_code_of(const fs_adapter *self)
{
    if (self->fault_close_code != FS_CLOSE_NONE)
        return self->fault_close_code;
    if (has_failed_with(self, FS_FAULT_SHUTTING_DOWN))
        return FS_CLOSE_GOING_AWAY;
    return self->error_code[0] ? FS_CLOSE_REFUSED : FS_CLOSE_NORMAL;
}

static void close_settled(fs_adapter *self)
{
    if (self->state == FS_ADAPTER_WEBSOCKET)
        send_close(self, close_code_of(self), self->error_code);
    else if (self->state == FS_ADAPTER_TCP)
        end(self);
}

static void settle(fs_adapter *self, fs_adapter_state state)
{
    self->state = state;
    if (state == FS_ADAPTER_WEBSOCKET)
        fs_core_use_host_pings(self->connection);
    if (self->opening->refusal.size > 0)
        fs_adapter_send(self, fs_buffer_bytes(&self->opening->refusal));
    if (self->is_closing)
        close_settled(self);
}

static const char *why_unavailable(const fs_adapter *self)
{
    if (!self->is_closing)
        return NULL;
    return has_failed_with(self, FS_FAULT_SERVER_FULL) ? "this server has its limit of connections"
                                                       : "the server is stopping";
}

void fs_adapter_give_up(fs_adapter *self)
{
    bool is_late = has_failed_with(self, FS_FAULT_JOIN_TIMEOUT);
    if (self->state == FS_ADAPTER_HTTP && is_late)
        refuse_request(self, FS_HTTP_TIMEOUT, "the request did not come whole in time");
    else if (self->state == FS_ADAPTER_HTTP)
        refuse_request(self, FS_HTTP_UNAVAILABLE, why_unavailable(self));
    else if (self->state != FS_ADAPTER_UNKNOWN)
        return;
    /* Browsers keep spare connections, and would take a frame for the answer to their next
     * request. */
    else if (is_late && self->opening->received.size == 0)
        end(self);
    else
        settle(self, FS_ADAPTER_TCP);
}

void fs_adapter_close(fs_adapter *self, const char *error_code)
{
    self->error_code = error_code;
    self->is_closing = true;
    close_settled(self);
    if (!has_failed_with(self, FS_FAULT_SERVER_FULL))
        fs_adapter_give_up(self);
}

static void refuse_message(fs_adapter *self, int close_code, const char *explanation)
{
    self->fault_close_code = close_code;
    fs_core_refuse(self->connection,
                   close_code == FS_CLOSE_NOT_BINARY  ? FS_FAULT_TEXT_FRAME
                   : close_code == FS_CLOSE_TOO_LARGE ? FS_FAULT_FRAME_TOO_LARGE
                                                      : FS_FAULT_BAD_FRAME,
                   explanation);
}

static void handle_message(fs_adapter *self, fs_websocket_message message, const fs_error *fault)
{
    if (message.kind == FS_WEBSOCKET_BINARY) {
        fs_core_receive(self->connection, message.bytes);
    } else if (message.kind == FS_WEBSOCKET_PONG && message.bytes.size == PING_BYTES) {
        fs_core_receive_pong(self->connection,
                             (uint32_t)fs_get_big_endian(message.bytes.data, PING_BYTES));
    } else if (message.kind == FS_WEBSOCKET_PING) {
        fs_buffer *out = begin_write(self);
        fs_websocket_write(out, FS_WEBSOCKET_SERVER, FS_WEBSOCKET_PONG, message.bytes);
        write_bytes(self, fs_buffer_bytes(out));
    } else if (message.kind == FS_WEBSOCKET_CLOSE) {
        send_close(self, message.close_code, "");
    } else if (message.kind == FS_WEBSOCKET_FAULT) {
        refuse_message(self, message.close_code, fault->message);
    }
}

/* The core counts those that it is given. */
static void count_own_frames(fs_adapter *self, const fs_websocket_message *message)
{
    size_t count = self->reader.fragments +
                   (message->kind == FS_WEBSOCKET_PING || message->kind == FS_WEBSOCKET_PONG);
    self->reader.fragments = 0;
    while (count > 0 && fs_core_allow_frame(self->connection, 0))
        count--;
}

static void receive_messages(fs_adapter *self, fs_bytes in)
{
    while (self->state == FS_ADAPTER_WEBSOCKET) {
        fs_error fault;
        fs_websocket_message message =
            fs_websocket_read(&self->reader, FS_WEBSOCKET_SERVER, &in, &fault);
        count_own_frames(self, &message);
        if (message.kind == FS_WEBSOCKET_NOTHING)
            return;
        if (!self->is_closing)
            handle_message(self, message, &fault);
        if (message.kind == FS_WEBSOCKET_CLOSE || message.kind == FS_WEBSOCKET_FAULT)
            end(self);
    }
}

static void receive_request(fs_adapter *self, fs_bytes *in)
{
    fs_buffer *head = &self->opening->received;
    fs_http_progress progress = fs_http_collect(head, in);
    if (progress == FS_HTTP_TOO_LARGE)
        refuse_request(self, FS_HTTP_HEADERS_TOO_LARGE, "the request's headers are over 16 KiB");
    if (progress != FS_HTTP_WHOLE)
        return;
    fs_response response = {0};
    fs_routes_answer(&self->gateway->site, fs_buffer_bytes(head), why_unavailable(self), &response);
    respond(self, &response);
    if (response.status == FS_HTTP_SWITCHING_PROTOCOLS)
        settle(self, FS_ADAPTER_WEBSOCKET);
    else if (response.is_for_handshake)
        self->gateway->host.warn(self, response.refusal.message);
}

/* Takes a byte at a time, until the start fits just one protocol. */
static void recognise(fs_adapter *self, fs_bytes *in)
{
    fs_buffer *start = &self->opening->received;
    fs_buffer_append(start, in->data, 1);
    fs_bytes_skip(in, 1);
    for (size_t i = 0; i < FS_COUNT(other_starts); i++) {
        if (strncmp(other_starts[i], (const char *)start->data, start->size) != 0)
            continue;
        if (start->size < strlen(other_starts[i]))
            return;
        self->state = FS_ADAPTER_HTTP;
        if (other_starts[i] == tls_start) {
            refuse_request(self, FS_HTTP_BAD_REQUEST, no_tls);
            self->gateway->host.warn(self, no_tls);
        }
        return;
    }
    settle(self, FS_ADAPTER_TCP);
    fs_core_receive(self->connection, fs_buffer_bytes(start));
}

static void free_opening(fs_adapter *self)
{
    if (!self->opening)
        return;
    fs_buffer_free(&self->opening->received);
    fs_buffer_free(&self->opening->refusal);
    free(self->opening);
    self->opening = NULL;
}

void fs_adapter_receive(fs_adapter *self, fs_bytes bytes)
{
    while (self->state == FS_ADAPTER_UNKNOWN && bytes.size > 0)
        recognise(self, &bytes);
    if (self->state == FS_ADAPTER_HTTP)
        receive_request(self, &bytes);
    if (self->state == FS_ADAPTER_UNKNOWN || self->state == FS_ADAPTER_HTTP)
        return;
    free_opening(self);
    if (self->state == FS_ADAPTER_TCP)
        fs_core_receive(self->connection, bytes);
    else
        receive_messages(self, bytes);
}

void fs_adapter_open(fs_adapter *self, fs_gateway *gateway)
{
    *self = (fs_adapter){
        .gateway = gateway, .error_code = "", .opening = fs_alloc(sizeof *self->opening)};
    self->connection = fs_core_connect(gateway->site.core, self);
}

void fs_adapter_free(fs_adapter *self)
{
    if (self->connection)
        fs_core_disconnect(self->connection);
    free_opening(self);
    fs_websocket_reader_free(&self->reader);
}

void fs_gateway_free(fs_gateway *gateway)
{
    fs_buffer_free(&gateway->outgoing);
}
