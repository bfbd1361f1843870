/* A client that keeps to docs/protocol.md, unless it is rude. When it has left or been sent away,
 * another takes its place. */
#ifndef FS_SIMULATION_CLIENT_H
#define FS_SIMULATION_CLIENT_H

#include "client/session.h"
#include "client/websocket.h"
#include "disk.h"
#include "plan.h"
#include "receipt.h"
#include "sim/random_commands.h"
#include "wires.h"

enum { UNACKED_MAX = 32 };

/* What lets a player resume. */
typedef struct claim {
    fs_label token; /* Empty if it has none. */
    int32_t entity;
    const take *played;
    const wire *welcomed_on;
    int32_t welcome_tick;
    int32_t last_tick; /* Or FS_ABSENT. */
} claim;

/* What lasts for one connection. */
typedef struct visit {
    wire *wire; /* NULL between connections. */
    fs_session session;
    fs_client_websocket websocket;
    fs_buffer outbox; /* Whole frames. */
    bool uses_websocket;
    bool answers_pings;
    fs_event_set omitted;
    bool is_resuming;
    bool has_misbehaved;
    bool must_be_refused;
    bool is_joined;
    take *played; /* This and the next are NULL before its welcome. */
    receipt *receipt;
    uint64_t heard_ns;
    /* By server_played_ns, so that a stall of the server is held against nobody. */
    uint64_t heard_played_ns;
    uint64_t acked_played_ns;
} visit;

typedef struct client {
    int number;
    const planned_room *room;
    fs_role role;
    bool is_rude;
    int32_t command_gap_ms;
    uint64_t patience_ns; /* With a connection that says nothing. */
    uint64_t leave_ns;
    uint64_t next_act_ns;
    command_source commands;
    int32_t seen_entity;

    bool has_stray_join; /* It gave up on one, which may still arrive. */
    visit visit;
    claim claim;
    int32_t sent_seq;
    int32_t acked_seq;
    fs_buffer unacked[UNACKED_MAX]; /* The frame of each, at its `seq` modulo this. */
} client;

void client_begin(client *self, int number);
void client_step(client *self);
/* Hangs up, and frees what it holds. */
void client_end(client *self);

#endif
