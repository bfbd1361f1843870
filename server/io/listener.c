#include "io/listener.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BACKLOG = 4096, LOOPBACK_NETWORK = 127 };

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == LOOPBACK_NETWORK;
}

/* Prefers IPv4, where a client with the default host will look for "localhost". */
static const struct sockaddr *choose_address(const struct addrinfo *addresses)
{
    const struct addrinfo *next = addresses;
    while (next->ai_family != AF_INET && next->ai_next)
        next = next->ai_next;
    return (next->ai_family == AF_INET ? next : addresses)->ai_addr;
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

void fs_listener_close(uv_tcp_t *listener)
{
    uv_close((uv_handle_t *)listener, free_handle);
}

static uv_tcp_t *listen_on(uv_loop_t *loop, const struct sockaddr *address,
                           uv_connection_cb on_connection, fs_error *error)
{
    uv_tcp_t *listener = fs_alloc(sizeof *listener);
    uv_tcp_init(loop, listener);
    int status = uv_tcp_bind(listener, address, 0);
    if (status == 0)
        status = uv_listen((uv_stream_t *)listener, BACKLOG, on_connection);
    if (status == 0)
        return listener;
    fs_error_set(error, "%s", uv_strerror(status));
    fs_listener_close(listener);
    return NULL;
}

uv_tcp_t *fs_listener_open(uv_loop_t *loop, const fs_server_def *def,
                           uv_connection_cb on_connection, fs_error *error)
{
    char service[16];
    snprintf(service, sizeof service, "%" PRId32, def->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    uv_getaddrinfo_t lookup = {0};
    uv_tcp_t *listener = NULL;
    int status = uv_getaddrinfo(loop, &lookup, NULL, def->host, service, &hints);
    if (status != 0)
        fs_error_set(error, "%s", uv_strerror(status));
    else if (!def->core.is_open && def->core.ticket_secret.size == 0 &&
             !is_loopback(choose_address(lookup.addrinfo)))
        fs_error_set(
            error,
            "anyone who reaches that address could join; set a secret for tickets, or pass --open");
    else
        listener = listen_on(loop, choose_address(lookup.addrinfo), on_connection, error);
    uv_freeaddrinfo(lookup.addrinfo);
    if (!listener)
        fs_error_prepend(error, "cannot listen on %s:%s: ", def->host, service);
    return listener;
}

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

static socket_address address_of(const uv_tcp_t *listener)
{
    socket_address address = {0};
    int size = sizeof address;
    uv_tcp_getsockname(listener, &address.any, &size);
    return address;
}

bool fs_listener_is_loopback(const uv_tcp_t *listener)
{
    socket_address address = address_of(listener);
    return is_loopback(&address.any);
}

int32_t fs_listener_port(const uv_tcp_t *listener)
{
    socket_address address = address_of(listener);
    return ntohs(address.any.sa_family == AF_INET6 ? address.v6.sin6_port : address.v4.sin_port);
}
