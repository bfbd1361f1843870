#include "io/peers.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/log.h"

enum {
    /* Closing a socket with unread input resets it, which can destroy an `error` on its way. So a
     * closing peer is read, and ignored, until it hangs up or this long has passed. */
    LINGER_MS = 500,
    /* The core waits for each of its writes, so only pongs can pile up. */
    QUEUED_WRITES_MAX = 1024,
};

typedef struct farewell {
    uv_timer_t timer;
    uv_shutdown_t shutdown;
} farewell;

typedef struct fs_peer {
    fs_adapter adapter; /* First, so that a pointer to either is one to both. */
    int descriptor;     /* The socket's, or the copy that is on its way to another loop. */
    bool is_dropped;
    int32_t destination; /* The core that it is to move to, or 0. */
    size_t queued_writes;
    fs_peers *peers;
    farewell *farewell;
    uv_tcp_t socket;
} peer;

typedef struct queued_write {
    uv_write_t request;
    char bytes[];
} queued_write;

static uv_stream_t *stream_of(peer *self)
{
    return (uv_stream_t *)&self->socket;
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void on_closed(uv_handle_t *handle)
{
    peer *self = handle->data;
    fs_adapter_free(&self->adapter);
    if (self->farewell)
        uv_close((uv_handle_t *)&self->farewell->timer, free_handle);
    free(self);
}

/* The core hears of it later, from the loop, so this is safe inside a call from the core. */
static void drop(peer *self)
{
    if (!self->is_dropped)
        uv_close((uv_handle_t *)&self->socket, on_closed);
    self->is_dropped = true;
}

void fs_peer_move(void *context, int32_t core_index)
{
    peer *self = context;
    self->destination = core_index;
}

static void on_left(uv_handle_t *handle)
{
    peer *self = handle->data;
    int32_t destination = self->destination;
    self->destination = 0;
    self->peers->forward(self->peers->context, self, destination);
}

/* A libuv handle cannot change loops, and closing one closes its descriptor. So a copy moves. */
static void leave_if_due(peer *self)
{
    fs_adapter *adapter = &self->adapter;
    if (self->destination == 0 || self->queued_writes > 0 || adapter->is_closing ||
        adapter->state == FS_ADAPTER_ENDED || self->is_dropped)
        return;
    int copy = fcntl(self->descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) {
        fs_core_refuse(adapter->connection, FS_FAULT_SERVER_FULL,
                       "this server is out of descriptors");
        return;
    }
    self->descriptor = copy;
    fs_core_detach(adapter->connection);
    uv_close((uv_handle_t *)&self->socket, on_left);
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
    fs_adapter *adapter = &self->adapter;
    /* An HTTP client may shut its side as soon as it has asked. */
    if (size == UV_EOF && adapter->state == FS_ADAPTER_ENDED && self->queued_writes > 0)
        return;
    if (size < 0)
        drop(self);
    if (size <= 0)
        return;
    fs_core_set_time(adapter->gateway->site.core, uv_hrtime());
    fs_adapter_receive(adapter, (fs_bytes){(const uint8_t *)buffer->base, (size_t)size});
    if (self->queued_writes > QUEUED_WRITES_MAX)
        fs_core_refuse(adapter->connection, FS_FAULT_SLOW_READER,
                       "more than 1,024 pongs wait to be sent; the client is not reading");
    leave_if_due(self);
}

/* Finds a plain TCP client that has vanished, by what it leaves unacknowledged. */
static void limit_silence(peer *self)
{
#ifdef TCP_USER_TIMEOUT
    const unsigned timeout_ms = FS_SILENCE_S_MAX * 1000;
    setsockopt(self->descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms, sizeof timeout_ms);
#else
    (void)self;
#endif
}

/* It is dropped on a failure. */
static bool start_reading(peer *self, fs_peers *peers, int socket)
{
    self->peers = peers;
    self->descriptor = socket;
    uv_tcp_init(peers->loop, &self->socket);
    self->socket.data = self;
    if (uv_tcp_open(&self->socket, socket) != 0)
        close(socket);
    else if (uv_read_start(stream_of(self), lend_buffer, on_read) == 0)
        return true;
    drop(self);
    return false;
}

void fs_peers_accept(void *context, int socket)
{
    fs_peers *peers = context;
    peer *self = fs_alloc(sizeof *self);
    if (!start_reading(self, peers, socket))
        return;
    uv_tcp_nodelay(&self->socket, 1);
    limit_silence(self);
    fs_adapter_open(&self->adapter, &peers->gateway);
}

void fs_peers_adopt(fs_peers *peers, peer *self)
{
    start_reading(self, peers, self->descriptor);
    self->adapter.gateway = &peers->gateway;
    fs_core_set_time(peers->gateway.site.core, uv_hrtime());
    fs_core_attach(peers->gateway.site.core, self->adapter.connection);
}

static void on_written(uv_write_t *request, int status)
{
    peer *self = request->handle->data;
    free(request);
    self->queued_writes--;
    if (status != 0)
        drop(self);
    else if (!self->is_dropped && self->queued_writes == 0)
        fs_core_drained(self->adapter.connection);
    leave_if_due(self);
}

static bool write_bytes(fs_adapter *adapter, fs_bytes bytes, bool is_lasting)
{
    peer *self = (peer *)adapter;
    if (self->is_dropped)
        return true;
    /* Not uv_try_write, whose write() takes a longer way through the kernel. */
    ssize_t written =
        self->queued_writes == 0 ? send(self->descriptor, bytes.data, bytes.size, 0) : 0;
    if (written == (ssize_t)bytes.size)
        return true;
    if (written > 0)
        fs_bytes_skip(&bytes, (size_t)written);

    queued_write *write = fs_alloc(sizeof *write + (is_lasting ? 0 : bytes.size));
    uv_buf_t buffer =
        uv_buf_init(is_lasting ? (char *)bytes.data : memcpy(write->bytes, bytes.data, bytes.size),
                    (unsigned)bytes.size);
    if (uv_write(&write->request, stream_of(self), &buffer, 1, on_written) == 0) {
        self->queued_writes++;
    } else {
        free(write);
        drop(self);
    }
    return false;
}

static farewell *farewell_of(peer *self)
{
    if (!self->farewell) {
        self->farewell = fs_alloc(sizeof *self->farewell);
        uv_timer_init(self->socket.loop, &self->farewell->timer);
        self->farewell->timer.data = self;
    }
    return self->farewell;
}

static void on_lingered(uv_timer_t *timer)
{
    peer *self = timer->data;
    fs_adapter_give_up(&self->adapter);
    drop(self);
}

static void linger(peer *self)
{
    if (!self->is_dropped && !uv_is_active((uv_handle_t *)&farewell_of(self)->timer))
        uv_timer_start(&self->farewell->timer, on_lingered, LINGER_MS, 0);
}

/* Until now, only the core's deadlines limit how long a slow client takes over a file. */
static void on_all_written(uv_shutdown_t *request, int status)
{
    (void)status;
    linger(request->handle->data);
}

static void end_writing(fs_adapter *adapter)
{
    peer *self = (peer *)adapter;
    if (!self->is_dropped &&
        uv_shutdown(&farewell_of(self)->shutdown, stream_of(self), on_all_written) != 0)
        drop(self);
}

void fs_peer_close(void *context, const char *error_code)
{
    peer *self = context;
    if (error_code[0])
        fs_log_with(FS_LOG_DEBUG, (fs_log_fields){.code = error_code}, "closed a client with %s",
                    error_code);
    linger(self);
    fs_adapter_close(&self->adapter, error_code);
}

static void warn(fs_adapter *adapter, const char *refusal)
{
    fs_peers *peers = ((peer *)adapter)->peers;
    uint64_t now_ns = uv_hrtime();
    if (now_ns < peers->next_warning_ns)
        return;
    peers->next_warning_ns = now_ns + FS_WARNING_GAP_NS;
    fs_log_warning("refused a client: %s", refusal);
}

void fs_peers_start(fs_peers *peers, uv_loop_t *loop, const fs_site *site)
{
    peers->loop = loop;
    peers->gateway = (fs_gateway){.host = {write_bytes, end_writing, warn}, .site = *site};
}
