/* A client's place in a room, with its commands that wait for their tick. It outlives the
 * connection: a dropped player's until its hold runs out, and any other by a tick, so that the last
 * commands apply before the entity leaves. */
#ifndef FS_CORE_SEAT_H
#define FS_CORE_SEAT_H

#include "core/core.h"
#include "core/loadout.h"
#include "wire/zone/view.h"
#include "world/emit.h"

/* With the limits on players and directors, these keep a tick's commands within one record. */
enum {
    FS_WAITING_BYTES_MAX = 16 * 1024,
    FS_DIRECTOR_WAITING_BYTES_MAX = 1024 * 1024,
    FS_DIRECTORS_MAX = 8
};

typedef enum fs_seat_state {
    FS_SEAT_JOINING,
    FS_SEAT_ADMITTED, /* It is welcomed at the end of this tick. */
    FS_SEAT_STREAMING,
    FS_SEAT_HELD,
    FS_SEAT_VACATED, /* It is removed at the end of this tick. */
} fs_seat_state;

typedef struct fs_seat {
    struct fs_room *room;
    fs_connection *connection; /* NULL once the client has gone. */
    fs_seat_state state;
    int32_t id;
    fs_role role;
    int32_t entity; /* 0 unless it is a player, and until its spawn is queued. */
    int32_t nonce;

    bool may_resume; /* Its client has a token, and has not left. */
    int32_t hold_ends_tick;
    int32_t heard_tick;

    uint64_t commands_used_until_ns; /* Of its allowances. */
    uint64_t resumes_used_until_ns;
    fs_buffer waiting;
    size_t limited_count;  /* Of those that wait. */
    int32_t last_due_tick; /* No later command can apply before it. */
    int32_t received_seq;
    int32_t applied_seq;
    fs_buffer refusals; /* An fs_waiting for each refused command that the next write answers. */
    int32_t next_limit_note_tick;

    /* How far its connection has been brought. */
    int32_t sent_tick;
    size_t sent_strings;
    bool owes_ack;
    bool owes_state;
    bool predicts;
    fs_view *view; /* NULL if it sees the whole room. */

    /* From here on, what a tick seldom reads. */
    fs_label name;
    fs_label player;     /* From its ticket. */
    fs_loadout *loadout; /* Likewise, or NULL. The seat owns it until its spawn is queued. */
} fs_seat;

/* A waiting command. One that is refused waits too, so that answers keep their order. */
typedef struct fs_waiting {
    int32_t tick;
    int32_t seq;
    uint16_t size; /* Of the encoding that follows it; 0 if it is refused. */
    uint8_t kind;
    uint8_t refusal;
} fs_waiting;

/* `tick` is when it applies, or is answered. False if too many wait already. */
bool fs_seat_hold(fs_seat *seat, const fs_command *command, int32_t tick, fs_answer answer);
/* For one that the server gives. It follows those that wait, however many they are. */
void fs_seat_hold_own(fs_seat *seat, const fs_command *command);
/* Queues the commands due in the match's next tick, stopping at the first that is not, to keep
 * their order. */
void fs_seat_release(fs_seat *seat, fs_match *match);

#endif
