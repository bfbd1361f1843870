/* Runs a recorded match again, a tick at a time, and judges it. Its memory does not grow with the
 * match's length. */
#ifndef FS_RECORD_REPLAY_H
#define FS_RECORD_REPLAY_H

#include "record/payloads.h"
#include "record/reader.h"
#include "record/shelf.h"
#include "world/differences.h"

enum { FS_REPORTED_DIFFERENCES_MAX = 16 };

typedef struct fs_replay_report {
    fs_verdict verdict; /* It is `match` until something goes wrong. */
    /* How many ticks were confirmed. For any other verdict, it is thus the tick that went wrong. */
    int32_t ticks;
    uint64_t checksum; /* After those ticks. */
    fs_error reason;   /* Empty for a match. */

    /* These are empty if the start record could not be read. */
    fs_label id;
    fs_label room;
    fs_label pack;
    fs_label revision; /* The hash of the rules that it began with. */
    bool is_live;
    int32_t room_size; /* 0 if its room has no limit of its own. */
    int32_t reloads;   /* How many other rules it has cited so far. */

    bool has_result; /* A director ended it, and the verdict is `match`. */
    fs_phrase result;

    /* For `diverged`: how the next stored snapshot, of the end of that tick, differs from what the
     * commands give. Of each pair of values, the stored one is first. */
    bool has_compared;
    int32_t compared_tick;
    size_t difference_count;
    fs_difference differences[FS_REPORTED_DIFFERENCES_MAX];
} fs_replay_report;

/* A confirmed tick. It lasts until the replay next moves. */
typedef struct fs_replay_tick {
    fs_events events;
    const fs_command *commands;
    size_t command_count;
    const fs_evidence *evidence;
    size_t evidence_count;
} fs_replay_tick;

typedef struct fs_replay_def {
    fs_match_source source;
    /* Spares reading rules that are at hand, and trusts them. It may be NULL, or give NULL. */
    const fs_revision *(*find_revision)(void *context, fs_text hash);
    void *context;
    /* Spares reading rules that are the same as these, byte for byte. It is shared, or NULL. */
    const fs_revision *likely_revision;
    fs_observer observer; /* Optional. It also sees ticks that are never confirmed. */
} fs_replay_def;

typedef struct fs_replay fs_replay;

/* Reads as far as the start record. */
fs_replay *fs_replay_open(const fs_replay_def *def);
void fs_replay_close(fs_replay *replay);

/* False if there is none, and the verdict is then final. */
bool fs_replay_step(fs_replay *replay, fs_replay_tick *tick);
/* Goes forward until `tick` is the next to run, from the last snapshot before it. The ticks before
 * that snapshot are checked for damage, but are not run. False if the match stops sooner. */
bool fs_replay_seek(fs_replay *replay, int32_t tick);

/* NULL if the start record was not sound. It lasts until the replay next moves. After `diverged`,
 * it is no state of the match. Its rules are a revision's. */
const fs_world *fs_replay_world(const fs_replay *replay);
const fs_replay_report *fs_replay_report_of(const fs_replay *replay);

/* Called with each confirmed tick's events. */
typedef void fs_replay_listener(void *context, fs_events events);

/* Runs a whole match. `listener` may be NULL. */
fs_replay_report fs_replay_verify(fs_match_source source, fs_replay_listener *listener,
                                  void *context);

/* For a replay that has run to where its records simply stop: gives up what it takes to record
 * more. False for any other. */
bool fs_replay_hand_over(fs_replay *replay, fs_world **world, fs_shelf *shelf,
                         fs_record_chain *chain);

#endif
