/* A seeded network between the simulated host and real clients, on one fake clock.
 *
 *     network_start(seed);
 *     network_game *ann = network_join(FAR_AWAY, network_def("ann"));
 *     fs_client_switch(ann->client, "wolf");
 *     network_run_ms(1000);
 *     network_finish();
 *
 * Like TCP, each direction keeps its order, and splits writes anywhere. Like a game, each client
 * reads only once a frame.
 */
#ifndef FS_SUPPORT_NETWORK_H
#define FS_SUPPORT_NETWORK_H

#include "client/core.h"
#include "support/host.h"

typedef struct network_route {
    int up_ms;
    int down_ms;
    int jitter_ms; /* Each write takes up to half of this more or less. */
} network_route;

#define NEXT_DOOR ((network_route){0})
/* Round trips of 150 ms, give or take 30. */
#define FAR_AWAY ((network_route){.up_ms = 75, .down_ms = 75, .jitter_ms = 30})

typedef struct network_game {
    fs_client *client;
    fs_client_state state;
    json_t *events;
    int resets;
    int32_t acked_seq;
    int connections;
    uint64_t random; /* For the test. */

    /* A test may change these at any time. */
    network_route route;
    bool is_offline;     /* New connections are refused. */
    bool is_stalled;     /* It has no frames. */
    int frame_ms;        /* 0 is about 60 uneven frames a second. */
    int piece_bytes_max; /* Of what it reads at once; 0 leaves writes whole. */
    void (*on_frame)(struct network_game *game);
    /* May change what the server sends, in place. */
    void (*tamper)(uint8_t *bytes, size_t size);

    struct network_wire *wire;
    int64_t next_frame_ms;
    int64_t clock_start_ms;
    struct network_game *next;
} network_game;

/* These start and finish the host too. */
void network_start(uint64_t seed);
void network_finish(void);

/* For the room "r1". With no name it is a spectator. */
fs_client_def network_def(const char *name);
/* Takes the def's callbacks for itself. */
network_game *network_connect(network_route route, fs_client_def def);
/* The same, and runs until it has joined. */
network_game *network_join(network_route route, fs_client_def def);

/* Closes the client. */
void network_leave(network_game *game);

void network_run_ms(int ms);
/* Fails the test if the game is not in that state within a minute. */
void network_await(network_game *game, fs_client_state state);
/* Both ends learn of it. What was on its way is lost, from some byte on. */
void network_cut(network_game *game);
void network_cut_after_bytes(network_game *game, size_t size); /* Of those on their way to it. */
/* Neither end learns of it, and nothing more gets through. */
void network_go_silent(network_game *game);

/* As kill -9 does. Until host_restart, each connection is refused. */
void network_crash(void);

/* The world of "r1", and the game's entity in it. */
const fs_world *network_world(void);
const fs_entity *network_entity(const network_game *game);
/* Queues a director's command for that entity. */
void network_direct(const network_game *game, fs_command command);

#endif
