/* The server with no I/O: bytes and time go in, and bytes and records come out through a host. */
#ifndef FS_CORE_CORE_H
#define FS_CORE_CORE_H

#include "core/crew.h"
#include "core/stats.h"
#include "record/match.h"
#include "wire/frame.h"

enum { FS_CORE_SECRET_BYTES = 32, FS_CORE_TICK_HZ_MIN = 10, FS_CORE_TICK_HZ_MAX = 240 };

enum { FS_CORE_ROOM_SIZE_MAX = 2048, FS_CORE_SLICES_MAX = 8 };

typedef struct fs_limits {
#define LIMIT(member, ...) int32_t member;
#include "core/limits.def"
} fs_limits;

/* Either may sign a ticket, so that a secret can be changed without a gap. */
typedef struct fs_secret_pair {
    fs_bytes current;
    fs_bytes previous; /* May be empty. */
} fs_secret_pair;

/* A peer that gives no sign of life for this long is closed. */
enum { FS_SILENCE_S_MAX = 15 };

/* None of these may call back into the core. */
typedef struct fs_core_host {
    /* Takes all the bytes. False if it had to queue some: until fs_core_drained, it is then given
     * nothing but its last frames. */
    bool (*send)(void *peer, fs_bytes bytes);
    /* Deliver what was sent, close, and then call fs_core_disconnect. The code is that of the
     * `error` that was sent last, or empty. It lasts for ever. */
    void (*close)(void *peer, const char *error_code);
    /* Asks for fs_core_receive_pong with this id. A `send` follows at once. Only for a connection
     * that uses host pings. */
    void (*ping)(void *peer, uint32_t id);
    /* Its room is on that core of the crew. Once all that was sent has gone, call fs_core_detach,
     * and then fs_core_attach there. */
    void (*move)(void *peer, int32_t core_index);
    fs_record_sink *store;
    /* Make the records stored so far durable. */
    void (*commit)(void *context);
    fs_storage_progress (*progress)(void *context);
    void *context;
} fs_core_host;

typedef struct fs_core_def {
    fs_core_host host;
    const fs_pack *packs; /* It shares them. The first is the default; with none, nobody joins. */
    size_t pack_count;
    bool reloads_live; /* What a room does when its pack changes, unless its first join says. */
    fs_crew *crew;     /* NULL for a core that works alone. */
    int32_t crew_index;
    int32_t rules_version; /* Of new matches. */
    int32_t tick_hz;
    int32_t slices;  /* How many deadlines a tick's rooms are spread over. */
    int32_t send_hz; /* At most the tick rate, for which 0 stands. */
    int32_t hold_s;  /* How long an entity waits for its dropped client. */
    fs_limits limits;
    /* With a secret, every join needs a ticket, unless the server `is_open`. The bytes must outlive
     * the core. */
    fs_secret_pair secrets;
    bool is_open;
    /* Both must be unguessable. Match ids and seeds come from the first, so it must be new each
     * time. The second signs resume tokens, so it must be kept for as long as matches are. */
    uint8_t match_key[FS_CORE_SECRET_BYTES];
    uint8_t token_key[FS_CORE_SECRET_BYTES];
} fs_core_def;

typedef struct fs_core_time {
    uint64_t monotonic_ns;
    int64_t unix_ms; /* To date matches, and to check tickets. */
} fs_core_time;

typedef struct fs_core fs_core;
typedef struct fs_connection fs_connection;

fs_core_def fs_core_def_default(void);
fs_core *fs_core_create(const fs_core_def *def, fs_core_time now);
/* Refuses new rooms from now on, and tells every client. Of two deadlines, the nearer holds. */
void fs_core_drain(fs_core *core, int32_t seconds);
/* Its matches have ended, or the deadline has come: time for fs_core_stop. */
bool fs_core_has_drained(const fs_core *core);
/* Tells every client, closes it, and ends every match. */
void fs_core_stop(fs_core *core);
/* After fs_core_stop, and once every connection has been disconnected. */
void fs_core_destroy(fs_core *core);

/* Adds the pack, or replaces the one of its name. New rooms get it, and live ones reload in their
 * next tick. A database must hold its revision already. False if the core has just that. */
bool fs_core_offer_pack(fs_core *core, const fs_pack *pack);

/* Only for the first core of a crew. */
fs_connection *fs_core_connect(fs_core *core, void *peer);
/* Between these two, the connection belongs to no core, and may change threads. */
void fs_core_detach(fs_connection *connection);
void fs_core_attach(fs_core *core, fs_connection *connection);
/* For a transport with pings of its own, which every client answers. */
void fs_core_use_host_pings(fs_connection *connection);
/* Call it before the next two, so that the core can time round trips. */
void fs_core_set_time(fs_core *core, uint64_t monotonic_ns);
void fs_core_receive(fs_connection *connection, fs_bytes bytes);
void fs_core_receive_pong(fs_connection *connection, uint32_t id);
/* Counts a frame towards the limit on floods, past which it closes the connection and is false. The
 * transport calls it for frames of its own. */
bool fs_core_allow_frame(fs_connection *connection, size_t size);
/* For a fault that the transport has found: sends the `error`, and closes. */
void fs_core_refuse(fs_connection *connection, fs_fault fault, const char *explanation);
void fs_core_drained(fs_connection *connection);
/* Frees the connection. */
void fs_core_disconnect(fs_connection *connection);

/* Runs one slice of a tick if one is due, and returns when the next is. That may have passed:
 * serve the sockets, then call again. */
uint64_t fs_core_advance(fs_core *core, fs_core_time now);

fs_core_stats fs_core_stats_of(const fs_core *core);

#endif
