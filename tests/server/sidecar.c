#include "server/sidecar.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/loopback.h"

sidecar sidecar_create(void)
{
    sidecar self = {.watcher = -1, .state = "Scheduled"};
    self.listener = loopback_bind(&self.port);
    return self;
}

void sidecar_listen(sidecar *self)
{
    ck_assert_int_eq(listen(self->listener, 64), 0);
}

/* The caller may have given up, so nothing is checked. */
static void say(int socket, const char *text)
{
    send(socket, text, strlen(text), MSG_NOSIGNAL);
}

void sidecar_publish(sidecar *self)
{
    if (self->watcher < 0)
        return;
    char line[512];
    char chunks[600];
    int size = snprintf(
        line, sizeof line,
        "{\"result\":{\"object_meta\":{\"name\":\"gs\",\"deletion_timestamp\":\"%d\","
        "\"annotations\":{\"agones.dev/last-allocated\":\"%d\"},"
        "\"labels\":{\"formshift/retire\":\"%s\"}},\"status\":{\"state\":\"%s\",\"players\":null,"
        "\"counters\":{\"rooms\":{\"count\":\"%d\",\"capacity\":\"%d\"}}}}}\n",
        self->is_deleted ? 1800000000 : 0, self->allocations, self->is_retiring ? "true" : "false",
        self->state, self->count, SIDECAR_CAPACITY);
    /* A chunk need not end with a line. */
    snprintf(chunks, sizeof chunks, "10\r\n%.16s\r\n%x\r\n%s\r\n", line, (unsigned)size - 16,
             line + 16);
    say(self->watcher, chunks);
}

void sidecar_allocate(sidecar *self)
{
    self->state = "Allocated";
    self->allocations++;
    self->count++;
    sidecar_publish(self);
}

void sidecar_cut_stream(sidecar *self)
{
    if (self->watcher >= 0)
        close(self->watcher);
    self->watcher = -1;
}

void sidecar_refuse(sidecar *self)
{
    sidecar_cut_stream(self);
    ck_assert_int_eq(shutdown(self->listener, SHUT_RDWR), 0);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void change_count(sidecar *self, const json_t *body)
{
    bool is_difference = json_object_get(body, "countDiff") != NULL;
    int number = (int)strtol(object_text(body, is_difference ? "countDiff" : "count"), NULL, 10);
    self->count = is_difference ? self->count + number : number;
    ck_assert(self->count >= 0 && self->count <= SIDECAR_CAPACITY);
}

static void carry_out(sidecar *self, const char *request, const char *body)
{
    if (starts_with(request, "PATCH /v1beta1/counters/rooms ")) {
        change_count(self, object_parse(body));
        return;
    }
    ck_assert_str_eq(body, "{}");
    if (starts_with(request, "POST /health ")) {
        self->healths++;
    } else if (starts_with(request, "POST /ready ")) {
        self->readies++;
        self->state = "Ready";
    } else if (starts_with(request, "POST /allocate ")) {
        self->allocations++;
        self->state = "Allocated";
    } else {
        ck_assert_msg(starts_with(request, "POST /shutdown "), "unknown call: %s", request);
        self->shutdowns++;
        self->state = "Shutdown";
    }
}

static void answer(sidecar *self, int caller)
{
    /* It is written at once, and is far smaller than a loopback packet. */
    char request[1024] = "";
    if (recv(caller, request, sizeof request - 1, 0) <= 0)
        return;
    const char *head_end = strstr(request, "\r\n\r\n");
    ck_assert_ptr_nonnull(head_end);
    if (self->refusals_left > 0) {
        self->refusals_left--;
        say(caller, "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 7\r\n\r\nno gRPC");
        return;
    }
    if (starts_with(request, "GET /watch/gameserver ")) {
        sidecar_cut_stream(self);
        self->watcher = dup(caller);
        say(caller, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
    } else {
        carry_out(self, request, head_end + 4);
        say(caller, "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}");
    }
    sidecar_publish(self);
}

void sidecar_pump(sidecar *self)
{
    struct pollfd waiting = {.fd = self->listener, .events = POLLIN};
    if (poll(&waiting, 1, 1) <= 0)
        return;
    int caller = accept(self->listener, NULL, NULL);
    ck_assert_int_ge(caller, 0);
    answer(self, caller);
    close(caller);
}
