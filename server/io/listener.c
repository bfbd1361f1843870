#include "io/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/log.h"

enum { BACKLOG = 4096, LOOPBACK_NETWORK = 127, ACCEPTS_AT_ONCE = 64, REST_MS = 100 };

/* It accepts by itself, because libuv says nothing when descriptors run out. */
struct fs_listener {
    fs_listener_def def;
    int socket;
    uv_poll_t poll;
    uv_timer_t rest;
    uint64_t failures;
    uint64_t next_warning_ns;
};

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == LOOPBACK_NETWORK;
}

/* Prefers IPv4, where a client with the default host will look for "localhost". */
static const struct addrinfo *choose_address(const struct addrinfo *addresses)
{
    const struct addrinfo *next = addresses;
    while (next->ai_family != AF_INET && next->ai_next)
        next = next->ai_next;
    return next->ai_family == AF_INET ? next : addresses;
}

static void make_ready_for_loop(int socket)
{
    fcntl(socket, F_SETFL, O_NONBLOCK);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void on_rested(uv_timer_t *timer)
{
    fs_listener *self = timer->data;
    uv_poll_start(&self->poll, UV_READABLE, on_readable);
}

/* The client stays in the backlog, so trying again at once would spin. */
static void rest(fs_listener *self, int cause)
{
    self->failures++;
    uv_poll_stop(&self->poll);
    uv_timer_start(&self->rest, on_rested, REST_MS, 0);
    if (uv_hrtime() < self->next_warning_ns)
        return;
    self->next_warning_ns = uv_hrtime() + FS_WARNING_GAP_NS;
    fs_log_warning("cannot accept connections, so they wait: %s",
                   uv_strerror(uv_translate_sys_error(cause)));
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    fs_listener *self = poll->data;
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        int socket = accept(self->socket, NULL, NULL);
        if (socket < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                rest(self, errno);
            return;
        }
        make_ready_for_loop(socket);
        self->def.on_accept(self->def.context, socket);
    }
}

/* The descriptor, or a libuv error. */
static int open_socket(const struct addrinfo *address)
{
    const int on = 1;
    int listening = socket(address->ai_family, SOCK_STREAM, 0);
    if (listening >= 0 && setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(listening, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listening, BACKLOG) == 0)
        return listening;
    int failure = uv_translate_sys_error(errno);
    if (listening >= 0)
        close(listening);
    return failure;
}

static fs_listener *listen_on(uv_loop_t *loop, const struct addrinfo *address,
                              const fs_listener_def *def, fs_error *error)
{
    int listening = open_socket(address);
    if (listening == UV_EADDRINUSE && def->may_take_any_port) {
        fs_listener_def any = *def;
        any.port = 0;
        any.may_take_any_port = false;
        return fs_listener_open(loop, &any, error);
    }
    if (listening < 0) {
        fs_error_set(error, "%s", uv_strerror(listening));
        return NULL;
    }
    make_ready_for_loop(listening);
    fs_listener *self = fs_alloc(sizeof *self);
    *self = (fs_listener){.def = *def, .socket = listening};
    uv_poll_init_socket(loop, &self->poll, listening);
    uv_timer_init(loop, &self->rest);
    self->poll.data = self->rest.data = self;
    uv_poll_start(&self->poll, UV_READABLE, on_readable);
    return self;
}

fs_listener *fs_listener_open(uv_loop_t *loop, const fs_listener_def *def, fs_error *error)
{
    char service[16];
    snprintf(service, sizeof service, "%" PRId32, def->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    uv_getaddrinfo_t lookup = {0};
    fs_listener *listener = NULL;
    int status = uv_getaddrinfo(loop, &lookup, NULL, def->host, service, &hints);
    if (status != 0)
        fs_error_set(error, "%s", uv_strerror(status));
    else if (def->why_only_loopback && !is_loopback(choose_address(lookup.addrinfo)->ai_addr))
        fs_error_set(error, "%s", def->why_only_loopback);
    else
        listener = listen_on(loop, choose_address(lookup.addrinfo), def, error);
    uv_freeaddrinfo(lookup.addrinfo);
    if (!listener)
        fs_error_prepend(error, "cannot listen on %s:%s: ", def->host, service);
    return listener;
}

static void free_listener(uv_handle_t *poll)
{
    free(poll->data);
}

static void close_poll(uv_handle_t *rest_timer)
{
    fs_listener *self = rest_timer->data;
    uv_close((uv_handle_t *)&self->poll, free_listener);
    close(self->socket);
}

void fs_listener_close(fs_listener *listener)
{
    uv_poll_stop(&listener->poll);
    uv_close((uv_handle_t *)&listener->rest, close_poll);
}

uint64_t fs_listener_failures(const fs_listener *listener)
{
    return listener->failures;
}

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

static socket_address address_of(const fs_listener *listener)
{
    socket_address address = {0};
    socklen_t size = sizeof address;
    getsockname(listener->socket, &address.any, &size);
    return address;
}

bool fs_listener_is_loopback(const fs_listener *listener)
{
    socket_address address = address_of(listener);
    return is_loopback(&address.any);
}

int32_t fs_listener_port(const fs_listener *listener)
{
    socket_address address = address_of(listener);
    return ntohs(address.any.sa_family == AF_INET6 ? address.v6.sin6_port : address.v4.sin_port);
}
