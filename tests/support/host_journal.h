/* The matches that the simulated host has recorded. */
#ifndef FS_SUPPORT_HOST_JOURNAL_H
#define FS_SUPPORT_HOST_JOURNAL_H

#include "record/match.h"
#include "record/replay.h"
#include "support/objects.h"

typedef struct journal_match {
    json_t *start; /* The fields of its start record. */
    fs_buffer file;
    int32_t stored_ticks;
    int32_t committed_ticks;
    size_t committed_size;
    bool has_ended;
    bool is_end_committed;
} journal_match;

size_t journal_count(void);
journal_match *journal_at(size_t index);
journal_match *journal_find(const char *match_id);

fs_replay_report journal_verify(const journal_match *match);
/* The replay's events from `first_tick` to `last_tick` that the owner of `entity` may see.
 * A director is JOURNAL_DIRECTOR. */
enum { JOURNAL_DIRECTOR = -1 };
json_t *journal_events_for(const journal_match *match, int32_t entity, int32_t first_tick,
                           int32_t last_tick);

/* While the disk is stalled, no commit becomes durable. */
void journal_stall(bool is_stalled);
/* Loses all that is not durable, and ends a stall. */
void journal_crash(void);
/* Counts a record as dropped. */
void journal_lose_record(void);

/* For fs_core_host, whose context must be the core's def. */
void journal_take_record(void *core_def, const fs_match_record *record);
void journal_take_commit(void *core_def);
fs_storage_progress journal_report_progress(void *core_def);

#endif
