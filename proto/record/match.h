/* A world that records itself. Live rooms and scenarios both step through this. */
#ifndef FS_RECORD_MATCH_H
#define FS_RECORD_MATCH_H

#include "record/replay.h"

enum { FS_MATCH_ID_BYTES = 16 };

/* A record on its way to storage. Nothing here outlives the call. */
typedef struct fs_match_record {
    const char *match_id;
    uint32_t sequence;
    int32_t ticks; /* How many the records so far hold. */
    bool is_last;
    const fs_revision *cited; /* If not NULL, a file needs its rules before this record. */
    fs_bytes bytes;
} fs_match_record;

/* How far storage has got. Each count only rises. */
typedef struct fs_storage_progress {
    uint64_t commits; /* Asked for, with something in them. */
    uint64_t durable_commits;
    uint64_t dropped_records;
} fs_storage_progress;

typedef void fs_record_sink(void *context, const fs_match_record *record);

/* A sink that appends to an fs_buffer as a file holds it: after any rules that it cites. */
void fs_match_record_append(void *buffer, const fs_match_record *record);

typedef struct fs_match_def {
    fs_world_def world; /* With the revision's rules. */
    const fs_revision *revision;
    fs_text room;
    fs_text pack;
    uint8_t random_id[FS_MATCH_ID_BYTES];
    int64_t unix_ms;
    bool is_live;
    int32_t room_size; /* 0 if its room has no limit of its own. */
    fs_record_sink *store;
    void *context;
} fs_match_def;

typedef struct fs_match fs_match;

/* Working space, which any number of one thread's matches may share. Zero-initialise it. */
typedef struct fs_match_scratch {
    fs_decoder decoder;
    fs_command *commands;
    size_t command_capacity;
    fs_record_coder coder;
    fs_buffer record;
} fs_match_scratch;

void fs_match_scratch_free(fs_match_scratch *scratch);

/* Stores the start record. */
fs_match *fs_match_begin(const fs_match_def *def);
/* Takes over from a replay that has run to where its records simply stop. NULL for any other. */
fs_match *fs_match_take_up(fs_replay *replay, fs_record_sink *sink, void *context);
/* Stores what is left, the last state and the end record, and frees the match. */
void fs_match_finish(fs_match *match);

/* In place of its own. It must outlive the match. */
void fs_match_share_scratch(fs_match *match, fs_match_scratch *scratch);

const char *fs_match_id(const fs_match *match);
const fs_world *fs_match_world(const fs_match *match);

/* Queues for the next step. The arguments must be in range. */
void fs_match_queue(fs_match *match, const fs_command *command);
/* The same, for the output of fs_command_encode. */
void fs_match_queue_encoded(fs_match *match, fs_bytes command);
size_t fs_match_queued_count(const fs_match *match);
/* Queues a `reload`. A database must hold the revision already. */
void fs_match_reload(fs_match *match, const fs_revision *revision);
/* Records it with the next tick, unless that has a great deal already. */
void fs_match_note(fs_match *match, const fs_evidence *evidence);
/* An id for a spawn that is about to be queued. */
int32_t fs_match_claim_entity_id(fs_match *match);

/* The events last until the next step. */
fs_events fs_match_step(fs_match *match);
/* Stores the ticks that have run since the last flush. */
void fs_match_flush(fs_match *match);

#endif
