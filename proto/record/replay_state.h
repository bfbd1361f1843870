/* What the files of the replay share. */
#ifndef FS_RECORD_REPLAY_STATE_H
#define FS_RECORD_REPLAY_STATE_H

#include "record/replay.h"

struct fs_replay {
    fs_replay_def def;
    fs_replay_report report;
    bool is_over;
    int32_t recorder_version;

    fs_record_reader reader;
    /* Records that a seek has read ahead: each is an fs_record, and then its payload. */
    fs_buffer ahead;
    size_t ahead_taken;

    fs_record_coder coder;
    fs_buffer decompressed;
    fs_bytes ticks_left; /* Of the record in hand. */
    int32_t record_ticks;
    fs_decoder decoder;
    fs_tick_payload tick;

    /* Kept unread until a record cites them. By then the start record has shown that this program
     * knows their version. */
    fs_buffer rules;
    fs_shelf shelf;
    fs_world *world;
};

/* Each of these gives its verdict, and puts the reason for any but `match` in the report. */
#define FS_JUDGE(replay, verdict, ...)                                                             \
    (fs_error_set(&(replay)->report.reason, __VA_ARGS__), FS_VERDICT_##verdict)

/* Acts on a record. For one of ticks, that only takes it in hand. */
fs_verdict fs_replay_read(fs_replay *replay, const fs_record *record);
/* For a record that a seek passes over: only rules and citations count. */
fs_verdict fs_replay_pass(fs_replay *replay, const fs_record *record);
/* Takes the snapshot for the state. */
fs_verdict fs_replay_jump(fs_replay *replay, const fs_record *snapshot);

#endif
