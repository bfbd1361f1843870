/* What one connection was told after its welcome. */
#ifndef FS_SIMULATION_RECEIPT_H
#define FS_SIMULATION_RECEIPT_H

#include "client/event_view.h"
#include "wire/messages.h"
#include "wire/stream.h"

/* An event, or a row of a snapshot. */
typedef struct heard_item {
    uint64_t hash;
    int32_t tick;
    int32_t entity;
    char type[24];
} heard_item;

typedef struct heard_list {
    heard_item *items;
    size_t count;
    size_t capacity;
    size_t checked_count;
} heard_list;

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

    int32_t applied_seq; /* So far in the replay. */
    struct receipt *next;
} receipt;

heard_item heard_item_of(const fs_client_event *view);
void heard_list_add(heard_list *list, const fs_client_event *view);
/* Frees a whole list of them. */
void receipts_free(receipt *first);

#endif
