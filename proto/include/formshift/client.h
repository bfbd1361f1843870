/* The formshift client: joins a room over TCP, sends commands and reports events.
 *
 * Nothing here blocks, except looking up a host name and fs_client_poll with a timeout. Use each
 * client from one thread at a time. Lengths are millimetres, and angles hundredths of a degree.
 */
#ifndef FORMSHIFT_CLIENT_H
#define FORMSHIFT_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fs_client fs_client;

/* An event, or a row of the snapshot. It lasts until the callback returns. */
typedef struct fs_client_event fs_client_event;

/* Start from fs_client_def_default, so that options added later get their defaults. */
typedef struct fs_client_def {
    const char *host; /* 127.0.0.1 */
    int port;         /* 7777 */
    const char *room; /* Required. */
    const char *name;
    bool spectator;
    const char *ticket; /* If the server has a secret. It can make the client a director. */
    const char *pack;   /* NULL for whatever the room or the server has. */
    const char *map;
    const char *resume; /* Another client's fs_client_resume_token, to take its entity over. */

    /* Called from fs_client_poll. Each may be NULL, and may send commands but not close. */
    void (*on_snapshot)(void *user, const fs_client_event *row);
    void (*on_event)(void *user, const fs_client_event *event);
    void (*on_ack)(void *user, int32_t seq); /* Every command up to `seq` has been applied. */
    void *user;
} fs_client_def;

typedef enum fs_client_state {
    FS_CLIENT_JOINING,
    FS_CLIENT_JOINED, /* The snapshot is complete. */
    FS_CLIENT_CLOSED, /* fs_client_error_code says why. */
} fs_client_state;

fs_client_def fs_client_def_default(void);

/* Starts to connect and join. Never NULL: a failure shows as FS_CLIENT_CLOSED. */
fs_client *fs_client_connect(const fs_client_def *def);
/* Leaves the room and frees the client. */
void fs_client_close(fs_client *client);

/* Sends what is queued, waits up to `timeout_ms` for the server, and runs the callbacks. */
fs_client_state fs_client_poll(fs_client *client, int timeout_ms);

/* For an event loop: poll when the socket is readable, or writable while the client wants to
 * write. It stays open until fs_client_close. -1 if there is none. It can change while the client
 * is joining, if the host has several addresses. */
int fs_client_socket(const fs_client *client);
bool fs_client_wants_write(const fs_client *client);

/* Each returns the command's seq, which counts up from 1, or 0 if the client is closed or an
 * argument is out of range. Angles wrap. Commands sent while joining apply once it has joined. */
int32_t fs_client_move(fs_client *client, int32_t dir, int32_t speed_percent);
int32_t fs_client_face(fs_client *client, int32_t facing);
int32_t fs_client_switch(fs_client *client, const char *form);
int32_t fs_client_attack(fs_client *client, int32_t facing);
int32_t fs_client_cast(fs_client *client, const char *skill, int32_t target); /* 0 for none. */
int32_t fs_client_cast_at(fs_client *client, const char *skill, int32_t x, int32_t z);

/* Set `text` for text or a choice, and otherwise `number`: 1 or 0 for a boolean. */
typedef struct fs_client_argument {
    const char *name;
    const char *text;
    int64_t number;
} fs_client_argument;

/* Any command of the reference, by name. `arguments` end with a NULL name, or are NULL. A director
 * names the `entity`, or gives 0 for the room; a player's is ignored. It is 0 for a mistake too. */
int32_t fs_client_send(fs_client *client, const char *command, int32_t entity,
                       const fs_client_argument *arguments);

/* These are 0 or empty until the client has joined. */
int32_t fs_client_entity(const fs_client *client);
int32_t fs_client_tick(const fs_client *client); /* The last tick received whole. */
int32_t fs_client_tick_hz(const fs_client *client);
const char *fs_client_match(const fs_client *client);
const char *fs_client_resume_token(const fs_client *client);
size_t fs_client_form_count(const fs_client *client);
const char *fs_client_form_name(const fs_client *client, size_t index); /* NULL past the last. */

uint64_t fs_client_frames_received(const fs_client *client);
uint64_t fs_client_bytes_received(const fs_client *client);

/* Empty until it is closed. The code is the server's, or "connect_failed", "disconnected",
 * "bad_option", "bad_stream", "send_queue_full", or "ended" once there is a result. */
const char *fs_client_error_code(const fs_client *client);
const char *fs_client_error_message(const fs_client *client);
/* What the director gave `end_match`. By then the match is on the server's disk. */
const char *fs_client_result(const fs_client *client);

const char *fs_client_event_type(const fs_client_event *event);
int32_t fs_client_event_tick(const fs_client_event *event);
int32_t fs_client_event_entity(const fs_client_event *event);
/* A number, or 1 or 0 for a boolean. 0 if there is no such field. */
int64_t fs_client_event_number(const fs_client_event *event, const char *field);
/* Valid UTF-8 with no control characters. Empty if there is no such field. */
const char *fs_client_event_text(const fs_client_event *event, const char *field);

#ifdef __cplusplus
}
#endif

#endif
