/* A short recorded fight, kept as separate records so that a test can tamper with them. */
#ifndef FS_PROTO_SAMPLE_MATCH_H
#define FS_PROTO_SAMPLE_MATCH_H

#include "record/match.h"
#include "record/replay.h"

/* So low a rate puts a snapshot in a match that is small enough to damage at every bit. */
enum {
    SAMPLE_TICK_HZ = 2,
    SAMPLE_TICKS = 75,
    SAMPLE_SNAPSHOT_TICK = 30 * SAMPLE_TICK_HZ,
    SAMPLE_DAMAGE_TICK = 47, /* Its one command deals 10 damage to entity 2. */
    SAMPLE_PARTS_MAX = 512,
};

typedef struct sample_part {
    fs_record_kind kind;
    fs_buffer payload;
    fs_buffer bytes;      /* The whole record. */
    int32_t ticks_before; /* How many the earlier records hold. */
    int32_t ticks;        /* What its header says. */
} sample_part;

typedef struct sample_match {
    sample_part parts[SAMPLE_PARTS_MAX];
    size_t count;
    fs_label id;
    uint64_t checksum;
    fs_buffer events;
} sample_match;

extern sample_match sample;

/* Call once in a test. The seed is 2^64 - 1, and ticks are flushed in tens. */
void sample_record(int32_t tick_hz, int32_t ticks);
sample_part *sample_first(fs_record_kind kind);
/* Rebuilds each record from its payload, with sound checksums, as a forger would. */
void sample_repair(void);
/* The records joined. It lasts until the next call. */
fs_buffer *sample_file(void);

/* A replay listener that appends to an fs_buffer, in the form of `sample.events`. */
void sample_append_events(void *buffer, fs_events events);
fs_replay_report replay_of(fs_bytes file);
/* Checks the verdict on the sample as it now is. */
void expect_verdict(const char *verdict, int32_t ticks, const char *reason);

#endif
