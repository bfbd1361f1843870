/* What one connection was told after its welcome. */
#ifndef FS_SIMULATION_RECEIPT_H
#define FS_SIMULATION_RECEIPT_H

#include "client/event_view.h"
#include "id_set.h"
#include "space/walls.h"
#include "wire/messages.h"
#include "wire/stream.h"

/* An event, or a row. */
typedef struct heard_item {
    uint64_t hash;
    int32_t tick;
    int32_t entity;
    char type[24];
    int32_t gfx_instance; /* Of a lasting GFX, or of any `end`; otherwise 0. */
    bool is_ending;       /* Of a GFX or a sound. */
    bool is_matched;
} heard_item;

typedef struct heard_list {
    heard_item *items;
    size_t count;
    size_t capacity;
    size_t checked_count;
} heard_list;

/* A spectator's viewpoint, and the ticks in which the server must have it. */
typedef struct watched {
    int32_t entity; /* Or 0. */
    fs_point place;
    int32_t next_seq; /* Once this is acknowledged, the server has read the `watch`. */
    int32_t from_tick;
    int32_t last_tick;
} watched;

enum { WATCHES_MAX = 8 };

typedef struct receipt {
    int client_number;
    bool is_rude;
    fs_role role;
    int32_t entity;
    fs_event_set omitted;

    /* It claims to have every event after the first of these, up to and with the second. */
    int32_t after_tick;
    int32_t last_tick;
    heard_list events;
    bool has_snapshot; /* Of the end of `after_tick`. */
    heard_list rows;
    int32_t own_state_tick;
    fs_buffer own_state; /* One of those that came, picked at random. */
    int32_t acked_seq;

    int32_t view_radius_mm;       /* 0 if it hears the whole room. */
    watched watches[WATCHES_MAX]; /* The first stands for the map's first spawn point. */
    size_t watch_count;

    /* So far in the replay. */
    int32_t applied_seq;
    id_set known_entities;
    id_set known_gfx;

    struct receipt *next;
} receipt;

heard_item heard_item_of(const fs_client_event *view);
void heard_list_add(heard_list *list, const fs_client_event *view);
/* NULL if a `watch` may have been on its way in that tick. */
const watched *receipt_watch_at(const receipt *self, int32_t tick);
/* Frees a whole list of them. */
void receipts_free(receipt *first);

#endif
