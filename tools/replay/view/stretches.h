/* Gives any few seconds of a match as the frames that a director would have been sent. */
#ifndef FS_REPLAY_VIEW_STRETCHES_H
#define FS_REPLAY_VIEW_STRETCHES_H

#include "record/replay.h"
#include "replay/copy.h"
#include "wire/setup.h"
#include "wire/stream.h"

/* Set the first two, and zero the rest. */
typedef struct fs_stretches {
    fs_match_copy *copy;
    fs_replay_report report; /* Of the whole match. */
    fs_replay *replay;       /* Where the last one ended, so that the next needs no seek. */
    fs_setup setup;
    fs_stream_scratch scratch;
} fs_stretches;

void fs_stretches_free(fs_stretches *stretches);

/* Appends the match's `result`, layouts, rules, a snapshot of the tick before `from_tick`, and then
 * up to 5 s of ticks, but at least one. `from_tick` must be sound. False if the copy cannot be
 * read. */
bool fs_stretches_write(fs_stretches *stretches, int32_t from_tick, fs_buffer *out);

#endif
