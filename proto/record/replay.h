/* Runs a recorded match again as its bytes arrive, and judges it. */
#ifndef FS_RECORD_REPLAY_H
#define FS_RECORD_REPLAY_H

#include "record/payloads.h"
#include "world/world.h"

typedef enum fs_verdict {
    FS_VERDICT_MATCH,
    FS_VERDICT_DIVERGED,
    FS_VERDICT_INCOMPLETE,
    FS_VERDICT_CORRUPT,
    FS_VERDICT_UNSUPPORTED,
} fs_verdict;

extern const char *const fs_verdict_names[];

typedef struct fs_replay_report {
    fs_verdict verdict;
    /* How many ticks were confirmed. For any other verdict, it is thus the tick that went wrong. */
    int32_t ticks;
    uint64_t checksum; /* After those ticks. */
    fs_error reason;   /* Empty for a match. */
    fs_label id;       /* These two are empty if the start record could not be read. */
    fs_label room;
    bool has_result; /* A director ended it, and the verdict is `match`. */
    fs_phrase result;
} fs_replay_report;

/* Called with each confirmed tick's events. */
typedef void fs_replay_listener(void *context, fs_events events);

typedef struct fs_replay fs_replay;

/* `listener` may be NULL. */
fs_replay *fs_replay_begin(fs_replay_listener *listener, void *context);
/* Takes the match in pieces of any size. False once more bytes cannot change the verdict. */
bool fs_replay_feed(fs_replay *replay, fs_bytes bytes);
/* Frees the replay. */
fs_replay_report fs_replay_finish(fs_replay *replay);

#endif
