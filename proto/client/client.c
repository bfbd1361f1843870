/* The client on a real socket and a real clock. */
#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "client/core.h"
#include "client/lean.h"
#include "client/link.h"

enum { READ_BYTES = 32 * 1024, READS_PER_POLL_MAX = 32 };

typedef struct socket_transport {
    fs_link link;
    const fs_client_def *def;
} socket_transport;

static fs_link *link_of(const fs_client *client)
{
    return &((socket_transport *)client->transport.context)->link;
}

static double now_s(void *context)
{
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool open_link(void *context, fs_error *error)
{
    socket_transport *self = context;
    self->link.uses_websocket = self->def->websocket;
    self->link.websocket_path = self->def->websocket_path;
    return fs_link_open(&self->link, self->def->host, self->def->port, error);
}

static size_t send_on_link(void *context, fs_bytes frames)
{
    fs_link *link = &((socket_transport *)context)->link;
    fs_buffer_append(&link->unsent, frames.data, frames.size);
    fs_link_flush(link);
    return fs_link_unsent_bytes(link);
}

static void drop_link(void *context)
{
    fs_link_drop(&((socket_transport *)context)->link);
}

static fs_client *connect_client(const fs_client_def *def, bool is_lean)
{
    socket_transport *self = fs_alloc(sizeof *self);
    fs_client *client = fs_client_create(
        def, (fs_transport){now_s, open_link, send_on_link, drop_link, self}, is_lean);
    self->link.socket = -1;
    self->def = &client->def;
    fs_client_start(client);
    return client;
}

fs_client *fs_client_connect(const fs_client_def *def)
{
    return connect_client(def, false);
}

fs_client *fs_client_connect_lean(const fs_client_def *def)
{
    return connect_client(def, true);
}

void fs_client_close(fs_client *client)
{
    if (!client)
        return;
    socket_transport *self = client->transport.context;
    fs_client_destroy(client);
    fs_link_close(&self->link);
    free(self);
}

static void read_what_has_come(fs_client *client)
{
    uint8_t bytes[READ_BYTES];
    size_t size = sizeof bytes;
    fs_error error;
    for (int i = 0; i < READS_PER_POLL_MAX && size == sizeof bytes && client->has_connection; i++) {
        if (fs_link_read(link_of(client), bytes, &size, &error))
            fs_client_receive(client, (fs_bytes){bytes, size});
        else
            fs_client_lose(client, error.message);
    }
}

/* Cuts a wait short for a ping or a retry. A negative one has no other end. */
static int wait_ms_of(const fs_client *client, int timeout_ms)
{
    if (timeout_ms == 0)
        return 0;
    double due_ms = (fs_client_deadline_s(client) - now_s(NULL)) * 1000 + 1;
    if (due_ms >= (timeout_ms < 0 ? INT32_MAX : timeout_ms))
        return timeout_ms;
    return due_ms > 0 ? (int)due_ms : 0;
}

fs_client_state fs_client_poll(fs_client *client, int timeout_ms)
{
    if (fs_client_state_of(client) == FS_CLIENT_CLOSED)
        return FS_CLIENT_CLOSED;
    fs_link *link = link_of(client);
    bool was_connected = link->is_connected;
    fs_error error;
    if (!client->has_connection) {
        poll(NULL, 0, wait_ms_of(client, timeout_ms));
    } else if (!fs_link_wait(link, wait_ms_of(client, timeout_ms), &error)) {
        fs_client_lose(client, error.message);
    } else if (link->is_connected) {
        if (!was_connected)
            fs_client_opened(client);
        fs_link_flush(link);
        read_what_has_come(client);
    }
    fs_client_advance(client);
    return fs_client_state_of(client);
}

int fs_client_socket(const fs_client *client)
{
    return client->has_connection ? link_of(client)->socket : -1;
}

bool fs_client_wants_write(const fs_client *client)
{
    return fs_client_state_of(client) != FS_CLIENT_CLOSED && client->has_connection &&
           fs_link_wants_write(link_of(client));
}
