/* Storage that lags, stalls, drops records and forgets in a crash. Beside what it stores, it keeps
 * all that it was ever given, so that even ticks that were lost can be checked. */
#ifndef FS_SIMULATION_DISK_H
#define FS_SIMULATION_DISK_H

#include "core/core.h"

/* A match as one life of the server played it: what that recovered, and all that it added. */
typedef struct take {
    struct disk_match *match;
    int life;
    int32_t recovered_ticks;
    fs_buffer file;
    int32_t ticks;
    int32_t committed_ticks; /* What the core has asked to have made durable. */
    const void *writer;      /* That core's context. */
    bool has_ended;
    struct receipt *receipts; /* A list. */
    struct take *next;
} take;

typedef struct disk_match {
    fs_label id;
    take *takes; /* The newest first. */
    bool has_had_drop;

    /* What is durable. */
    fs_buffer file;
    uint32_t record_count;
    int32_t ticks;
    bool has_gap;
    bool has_end;
    struct disk_match *next;
} disk_match;

/* The oldest first. */
disk_match *disk_matches(void);
/* NULL if there is none. */
take *disk_find_take(const char *match_id, int life);
bool disk_has_dropped(void);

/* Fills in the host's storage, for a new life. */
void disk_mount(fs_core_host *host, int life);
/* For a match that this life is about to recover. */
void disk_begin_take(disk_match *match);
void disk_step(void);
void disk_flush(void);
void disk_free(void);

void disk_stall(uint64_t for_ns);
void disk_drop_next_record(void);
/* Loses what is not durable, and stores nothing more until it is mounted again. */
void disk_lose_power(void);

#endif
