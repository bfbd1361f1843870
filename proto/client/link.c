#include "client/link.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/websocket.h"

static bool start_connecting(int socket, const struct addrinfo *address)
{
    const int on = 1;
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0 &&
           setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           (connect(socket, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS);
}

/* `failure` is the errno to report if no address is left. */
static bool try_next_address(fs_link *link, int failure, fs_error *error)
{
    while (link->next_address) {
        const struct addrinfo *address = link->next_address;
        link->next_address = address->ai_next;
        /* Opened before the old one is closed, so that an event loop sees the number change. */
        int next = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
        if (next >= 0 && start_connecting(next, address)) {
            if (link->socket >= 0)
                close(link->socket);
            link->socket = next;
            return true;
        }
        failure = errno;
        if (next >= 0)
            close(next);
    }
    return fs_fail(error, "%s", strerror(failure));
}

bool fs_link_open(fs_link *link, const char *host, int port, fs_error *error)
{
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status = link->addresses ? 0 : getaddrinfo(host, service, &hints, &link->addresses);
    if (status != 0)
        return fs_fail(error, "%s", gai_strerror(status));
    if (link->uses_websocket) {
        link->websocket = fs_alloc(sizeof *link->websocket);
        fs_client_websocket_start(link->websocket, host, port,
                                  link->websocket_path ? link->websocket_path : "/");
    }
    link->next_address = link->addresses;
    return try_next_address(link, EADDRNOTAVAIL, error);
}

size_t fs_link_unsent_bytes(const fs_link *link)
{
    return link->unsent.size + (link->websocket ? link->websocket->outgoing.size : 0);
}

bool fs_link_wants_write(const fs_link *link)
{
    const fs_client_websocket *websocket = link->websocket;
    if (!websocket)
        return !link->is_connected || link->unsent.size > 0;
    /* What has been received but not yet read would never make the socket readable. */
    return websocket->outgoing.size > 0 || (websocket->is_open && link->unsent.size > 0) ||
           websocket->frames.size > 0 || websocket->has_ended;
}

bool fs_link_wait(fs_link *link, int timeout_ms, fs_error *error)
{
    if (link->is_connected && timeout_ms == 0)
        return true;
    bool wants_write = fs_link_wants_write(link);
    struct pollfd wanted = {.fd = link->socket, .events = wants_write ? POLLIN | POLLOUT : POLLIN};
    if (poll(&wanted, 1, timeout_ms) <= 0 || link->is_connected)
        return true;
    int failure = 0;
    socklen_t size = sizeof failure;
    if (getsockopt(link->socket, SOL_SOCKET, SO_ERROR, &failure, &size) != 0)
        failure = errno;
    /* An event loop may have taken the error already, and left only the hang-up. */
    if (failure == 0 && (wanted.revents & POLLHUP))
        failure = ECONNREFUSED;
    link->is_connected = failure == 0;
    return link->is_connected || try_next_address(link, failure, error);
}

static bool should_retry(void)
{
    return errno == EAGAIN || errno == EINTR;
}

static bool read_socket(int socket, uint8_t *into, size_t *size, fs_error *error)
{
    ssize_t count = recv(socket, into, *size, 0);
    *size = count > 0 ? (size_t)count : 0;
    if (count == 0)
        return fs_fail(error, "the server closed the connection");
    return count > 0 || should_retry() || fs_fail(error, "%s", strerror(errno));
}

static bool read_websocket(fs_link *link, uint8_t *into, size_t *size, fs_error *error)
{
    fs_client_websocket *websocket = link->websocket;
    size_t received = *size;
    if (!websocket->has_ended && websocket->frames.size < *size) {
        if (read_socket(link->socket, into, &received, &websocket->why_ended))
            fs_client_websocket_receive(websocket, (fs_bytes){into, received});
        else
            fs_client_websocket_end(websocket, FS_CLOSE_NONE);
        fs_link_flush(link);
    }
    if (websocket->frames.size < *size)
        *size = websocket->frames.size;
    if (*size == 0)
        return !websocket->has_ended || fs_fail(error, "%s", websocket->why_ended.message);
    memcpy(into, websocket->frames.data, *size);
    fs_buffer_drop_front(&websocket->frames, *size);
    return true;
}

bool fs_link_read(fs_link *link, uint8_t *into, size_t *size, fs_error *error)
{
    return link->websocket ? read_websocket(link, into, size, error)
                           : read_socket(link->socket, into, size, error);
}

void fs_link_flush(fs_link *link)
{
    if (link->websocket)
        fs_client_websocket_send(link->websocket, &link->unsent);
    fs_buffer *bytes = link->websocket ? &link->websocket->outgoing : &link->unsent;
    if (!link->is_connected || bytes->size == 0)
        return;
    ssize_t count = send(link->socket, bytes->data, bytes->size, MSG_NOSIGNAL);
    if (count >= 0)
        fs_buffer_drop_front(bytes, (size_t)count);
    else if (!should_retry())
        fs_buffer_clear(bytes);
}

static void end_websocket(fs_link *link)
{
    if (link->websocket) {
        fs_client_websocket_end(link->websocket, FS_CLOSE_NORMAL);
        fs_link_flush(link);
        fs_client_websocket_free(link->websocket);
        free(link->websocket);
        link->websocket = NULL;
    }
}

void fs_link_drop(fs_link *link)
{
    link->is_connected = false;
    end_websocket(link);
    fs_buffer_clear(&link->unsent);
    if (link->socket >= 0)
        shutdown(link->socket, SHUT_RDWR);
}

void fs_link_close(fs_link *link)
{
    end_websocket(link);
    if (link->socket >= 0)
        close(link->socket);
    if (link->addresses)
        freeaddrinfo(link->addresses);
    fs_buffer_free(&link->unsent);
}
