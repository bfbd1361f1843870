/* A match that a command puts questions to. Whatever goes wrong with it is said on stderr. */
#ifndef FS_CLI_PLAYBACK_H
#define FS_CLI_PLAYBACK_H

#include "cli/options.h"
#include "record/replay.h"
#include "replay/input.h"

typedef struct fs_playback {
    const char *name;
    fs_match_input *input;
    fs_replay *replay;
    bool lacks_tick;
} fs_playback;

/* `name` is a file; or with a `database`, an id. False if it cannot be read. */
bool fs_playback_open(fs_playback *playback, const char *name, const char *database);
/* For a replay that has stopped before `tick`: says which ticks it has. */
void fs_playback_refuse_tick(fs_playback *playback, int32_t tick);
/* Looks for damage in what has not been read, and returns the exit status. */
int fs_playback_close(fs_playback *playback);

/* For a match that does not verify. */
void fs_log_verdict(const char *name, const fs_replay_report *report);

static inline int fs_worse_status(int a, int b)
{
    return a > b ? a : b;
}

fs_option fs_option_match_database(const char **database);

#endif
