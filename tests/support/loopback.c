#include "support/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "wire/frame.h"

static int open_socket(int port, struct sockaddr_in *address)
{
    *address = (struct sockaddr_in){.sin_family = AF_INET,
                                    .sin_port = htons((uint16_t)port),
                                    .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int opened = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert_int_ge(opened, 0);
    return opened;
}

int loopback_bind(int *port)
{
    struct sockaddr_in address;
    socklen_t size = sizeof address;
    int bound = open_socket(0, &address);
    ck_assert_int_eq(bind(bound, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(getsockname(bound, (struct sockaddr *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return bound;
}

int loopback_connect(int port)
{
    struct sockaddr_in address;
    int connected = open_socket(port, &address);
    ck_assert_int_eq(connect(connected, (struct sockaddr *)&address, sizeof address), 0);
    return connected;
}

void loopback_reset(int socket)
{
    const struct linger at_once = {.l_onoff = 1};
    ck_assert_int_eq(setsockopt(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once), 0);
    close(socket);
}

void loopback_write(int socket, fs_bytes bytes)
{
    ck_assert_int_eq(send(socket, bytes.data, bytes.size, MSG_NOSIGNAL), (ssize_t)bytes.size);
}

void loopback_say(int socket, const char *pattern)
{
    fs_buffer frame = {0};
    json_frames_append(&frame, pattern);
    loopback_write(socket, fs_buffer_bytes(&frame));
    fs_buffer_free(&frame);
}

json_t *loopback_read_frame(int socket)
{
    uint8_t bytes[FS_FRAME_BYTES_MAX];
    if (recv(socket, bytes, FS_FRAME_PREFIX_BYTES, MSG_WAITALL) != FS_FRAME_PREFIX_BYTES)
        return NULL;
    size_t size = (size_t)fs_get_big_endian(bytes, FS_FRAME_PREFIX_BYTES);
    ck_assert_uint_le(size, sizeof bytes);
    ck_assert_int_eq(recv(socket, bytes, size, MSG_WAITALL), (ssize_t)size);
    return json_frames_read_payload((fs_bytes){bytes, size});
}

json_t *loopback_await(int socket, const char *op)
{
    for (;;) {
        json_t *frame = loopback_read_frame(socket);
        ck_assert_msg(frame, "the connection closed before a `%s`", op);
        if (json_is_object(frame) && strcmp(object_text(frame, "op"), op) == 0)
            return frame;
    }
}

int loopback_join(int port, const char *fields, json_t **welcome)
{
    char frame[2048];
    snprintf(frame, sizeof frame, "{'op':'join','protocol':1,%s}", fields);
    int socket = loopback_connect(port);
    loopback_say(socket, frame);
    json_t *answer = loopback_await(socket, "welcome");
    if (welcome)
        *welcome = answer;
    return socket;
}
