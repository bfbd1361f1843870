#include "client/link.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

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
    int status = getaddrinfo(host, service, &hints, &link->addresses);
    if (status != 0)
        return fs_fail(error, "%s", gai_strerror(status));
    link->next_address = link->addresses;
    return try_next_address(link, EADDRNOTAVAIL, error);
}

bool fs_link_wait(fs_link *link, int timeout_ms, fs_error *error)
{
    if (link->is_connected && timeout_ms == 0)
        return true;
    bool wants_write = !link->is_connected || link->unsent.size > 0;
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

bool fs_link_read(fs_link *link, uint8_t *into, size_t *size, fs_error *error)
{
    ssize_t count = recv(link->socket, into, *size, 0);
    *size = count > 0 ? (size_t)count : 0;
    if (count == 0)
        return fs_fail(error, "the server closed the connection");
    return count > 0 || should_retry() || fs_fail(error, "%s", strerror(errno));
}

size_t fs_link_unsent_bytes(const fs_link *link)
{
    return link->unsent.size;
}

bool fs_link_wants_write(const fs_link *link)
{
    return !link->is_connected || link->unsent.size > 0;
}

void fs_link_flush(fs_link *link)
{
    if (!link->is_connected || link->unsent.size == 0)
        return;
    ssize_t count = send(link->socket, link->unsent.data, link->unsent.size, MSG_NOSIGNAL);
    if (count >= 0)
        fs_buffer_drop_front(&link->unsent, (size_t)count);
    else if (!should_retry())
        fs_buffer_clear(&link->unsent);
}

void fs_link_close(fs_link *link)
{
    if (link->socket >= 0)
        close(link->socket);
    if (link->addresses)
        freeaddrinfo(link->addresses);
    fs_buffer_free(&link->unsent);
}
