/* Connections, and the server's end of each: what server/io/peers.c does with sockets. */
#ifndef FS_SIMULATION_WIRES_H
#define FS_SIMULATION_WIRES_H

#include "io/adapter.h"
#include "lane.h"

typedef struct wire {
    fs_adapter adapter; /* First, so that a pointer to either is one to both. */
    int client_number;
    lane up;
    lane down;
    size_t window_bytes; /* What the kernel takes before a write has to queue. */
    bool is_troubled;    /* The network has done something to it that can end a connection. */

    int life;            /* Of the server that accepted it, or 0. */
    int32_t core_index;  /* The one that has it, or that it is on its way to. */
    int32_t destination; /* Where the core has asked to have it moved, or 0. */
    bool is_moving;
    uint64_t arrival_ns;
    uint64_t closed_ns; /* When the core closed it or lost it, or NEVER. */
    uint64_t drop_ns;   /* When the server's end goes, whatever the client does. */
    bool is_dropped;
    bool is_congested;
    bool has_refused_send; /* The core knows that it is congested. */
    bool is_overfilled;    /* And it has sent more all the same. */
    struct wire *next;
} wire;

/* It lasts until wires_free. */
wire *wires_connect(int client_number);
void wires_free(void);

/* Fills in what the core and the adapters call. */
void wires_plug_in(fs_core_host *host, fs_gateway *gateway);
/* One turn of a core's loop. With a life of 0, it takes no new connection. */
void wires_serve(fs_gateway *gateway, int32_t core_index, int life);
/* For a server that is down. */
void wires_refuse_all(void);
/* As the kernel does for a process that has died. Those that are between cores are left to arrive
 * at their next turn, for only a core can free them. */
void wires_reset_all(void);

/* Both ends learn of it. What was on its way is lost, from some byte on. */
void wire_cut(wire *self);
/* Neither end learns of it, and nothing more gets through in one direction, or in both. */
void wire_go_silent(wire *self);
void wire_stall(wire *self, uint64_t for_ns);
/* The client closes its socket. */
void wire_hang_up(wire *self);

#endif
