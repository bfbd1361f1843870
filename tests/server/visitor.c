#include "visitor.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/shared.h"

static fs_gateway gateway;
static visitor *visitors;

static bool take_write(fs_adapter *adapter, fs_bytes bytes, bool is_lasting)
{
    (void)is_lasting;
    visitor *self = (visitor *)adapter;
    ck_assert(!self->has_ended);
    self->writes++;
    fs_buffer_append(&self->received, bytes.data, bytes.size);
    fs_buffer_print(&self->received, "%s", "");
    return true;
}

static void take_end(fs_adapter *adapter)
{
    ck_assert(!((visitor *)adapter)->has_ended);
    ((visitor *)adapter)->has_ended = true;
}

static void take_warning(fs_adapter *adapter, const char *refusal)
{
    fs_error_set(&((visitor *)adapter)->warning, "%s", refusal);
}

static void take_close(void *adapter, const char *error_code)
{
    fs_adapter_close(adapter, error_code);
}

fs_site *visitors_start(void)
{
    host_start();
    fs_core_host *host = &host_core()->def.host;
    host->send = fs_adapter_send;
    host->ping = fs_adapter_ping;
    host->close = take_close;
    gateway = (fs_gateway){.host = {take_write, take_end, take_warning},
                           .site = {.core = host_core(), .origins.loopback_host = "127.0.0.1"}};
    return &gateway.site;
}

void visitors_finish(void)
{
    while (visitors) {
        visitor *self = visitors;
        visitors = self->next;
        fs_adapter_free(&self->adapter);
        fs_buffer_free(&self->received);
        free(self);
    }
    fs_gateway_free(&gateway);
    host_finish();
}

visitor *visitor_connect(void)
{
    visitor *self = fs_alloc(sizeof *self);
    *self = (visitor){.messages = object_keep(json_array()), .next = visitors};
    visitors = self;
    fs_buffer_print(&self->received, "%s", "");
    fs_adapter_open(&self->adapter, &gateway);
    return self;
}

void visitor_send(visitor *self, fs_bytes bytes)
{
    fs_adapter_receive(&self->adapter, bytes);
}

visitor *visitor_ask(const char *request, ...)
{
    static char text[64 * 1024];
    va_list arguments;
    va_start(arguments, request);
    vsnprintf(text, sizeof text, request, arguments);
    va_end(arguments);
    visitor *self = visitor_connect();
    visitor_send(self, (fs_bytes){(const uint8_t *)text, strlen(text)});
    return self;
}

visitor *visitor_upgrade(void)
{
    return visitor_ask("GET / HTTP/1.1\r\nHost: localhost\r\n" WS_UPGRADE WS_VERSION WS_KEY "\r\n");
}

visitor *visitor_join(const char *fields)
{
    char frame[256];
    snprintf(frame, sizeof frame, "{'op':'join','protocol':1,%s}", fields);
    visitor *self = visitor_upgrade();
    visitor_say(self, frame);
    host_run(1);
    only_like(visitor_messages(self), "{'op':'welcome'}");
    return self;
}

static void send_and_free(visitor *self, fs_buffer *bytes)
{
    visitor_send(self, fs_buffer_bytes(bytes));
    fs_buffer_free(bytes);
}

void visitor_say(visitor *self, const char *pattern)
{
    fs_buffer bytes = {0};
    ws_append_json(&bytes, pattern);
    send_and_free(self, &bytes);
}

void visitor_send_frame(visitor *self, int first_byte, fs_bytes payload)
{
    fs_buffer bytes = {0};
    ws_append(&bytes, first_byte, payload);
    send_and_free(self, &bytes);
}

const char *visitor_text(const visitor *self)
{
    return (const char *)self->received.data;
}

static const char *after_head(const visitor *self, int status)
{
    char start[32];
    snprintf(start, sizeof start, "HTTP/1.1 %d ", status);
    ck_assert_msg(fs_bytes_start_with(fs_buffer_bytes(&self->received), start),
                  "expected %d, got %.1000s", status, visitor_text(self));
    const char *end = strstr(visitor_text(self), "\r\n\r\n");
    ck_assert_ptr_nonnull(end);
    return end + strlen("\r\n\r\n");
}

const char *visitor_body(const visitor *self, int status)
{
    const char *body = after_head(self, status);
    char length[64];
    snprintf(length, sizeof length, "\r\nContent-Length: %zu\r\n", strlen(body));
    assert_contains(visitor_text(self), length);
    ck_assert(self->has_ended);
    return body;
}

json_t *visitor_messages(visitor *self)
{
    if (self->read_bytes == 0) {
        self->read_bytes = (size_t)(after_head(self, 101) - visitor_text(self));
        assert_contains(visitor_text(self), WS_ACCEPT);
    }
    fs_bytes in = fs_buffer_bytes(&self->received);
    fs_bytes_skip(&in, self->read_bytes);
    for (json_t *message; (message = ws_take(&in));)
        json_array_append(self->messages, message);
    ck_assert_uint_eq(in.size, 0);
    self->read_bytes = self->received.size;
    return self->messages;
}
