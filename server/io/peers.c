#include "io/peers.h"

#include <stdlib.h>

/* Closing a socket with unread input resets it, which can destroy an `error` on its way. So a
 * closing peer is read, and ignored, until it hangs up or this long has passed. */
enum { LINGER_MS = 500 };

typedef struct farewell {
    uv_timer_t timer;
    uv_shutdown_t shutdown;
} farewell;

typedef struct peer {
    uv_tcp_t socket;
    fs_peers *peers;
    fs_connection *connection;
    farewell *farewell;
} peer;

typedef struct queued_write {
    uv_write_t request;
    char bytes[];
} queued_write;

static uv_stream_t *stream_of(peer *self)
{
    return (uv_stream_t *)&self->socket;
}

static bool is_dropped(peer *self)
{
    return uv_is_closing((uv_handle_t *)&self->socket);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void on_closed(uv_handle_t *handle)
{
    peer *self = handle->data;
    if (self->connection)
        fs_core_disconnect(self->connection);
    if (self->farewell)
        uv_close((uv_handle_t *)&self->farewell->timer, free_handle);
    free(self);
}

/* The core hears of it later, from the loop, so this is safe inside a call from the core. */
static void drop(peer *self)
{
    if (!is_dropped(self))
        uv_close((uv_handle_t *)&self->socket, on_closed);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    peer *self = handle->data;
    *buffer = uv_buf_init(self->peers->read_buffer, sizeof self->peers->read_buffer);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    peer *self = stream->data;
    if (size < 0)
        drop(self);
    else if (size > 0)
        fs_core_receive(self->connection, (fs_bytes){(const uint8_t *)buffer->base, (size_t)size});
}

void fs_peers_accept(fs_peers *peers, uv_stream_t *listener)
{
    peer *self = fs_alloc(sizeof *self);
    self->peers = peers;
    uv_tcp_init(listener->loop, &self->socket);
    self->socket.data = self;
    if (uv_accept(listener, stream_of(self)) != 0 || uv_tcp_nodelay(&self->socket, 1) != 0 ||
        uv_read_start(stream_of(self), lend_buffer, on_read) != 0)
        drop(self);
    else
        self->connection = fs_core_connect(peers->core, self);
}

static void on_written(uv_write_t *request, int status)
{
    peer *self = request->handle->data;
    free(request);
    if (status != 0)
        drop(self);
    else if (!is_dropped(self))
        fs_core_drained(self->connection);
}

bool fs_peer_send(void *context, fs_bytes bytes)
{
    peer *self = context;
    if (is_dropped(self))
        return true;
    uv_buf_t buffer = uv_buf_init((char *)bytes.data, (unsigned)bytes.size);
    int written = uv_try_write(stream_of(self), &buffer, 1);
    if (written == (int)bytes.size)
        return true;
    if (written > 0)
        fs_bytes_skip(&bytes, (size_t)written);

    queued_write *write = fs_alloc(sizeof *write + bytes.size);
    buffer = uv_buf_init(memcpy(write->bytes, bytes.data, bytes.size), (unsigned)bytes.size);
    if (uv_write(&write->request, stream_of(self), &buffer, 1, on_written) != 0) {
        free(write);
        drop(self);
    }
    return false;
}

static void on_lingered(uv_timer_t *timer)
{
    drop(timer->data);
}

void fs_peer_close(void *context)
{
    peer *self = context;
    if (is_dropped(self))
        return;
    self->farewell = fs_alloc(sizeof *self->farewell);
    uv_timer_init(self->socket.loop, &self->farewell->timer);
    self->farewell->timer.data = self;
    uv_timer_start(&self->farewell->timer, on_lingered, LINGER_MS, 0);
    if (uv_shutdown(&self->farewell->shutdown, stream_of(self), NULL) != 0)
        drop(self);
}
