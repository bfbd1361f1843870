/* What a match was played under. Whoever records a match chooses all of it, so a backend must
 * check it against what it agreed to. */
#ifndef FS_REPLAY_TERMS_H
#define FS_REPLAY_TERMS_H

#include "output/json.h"
#include "record/replay.h"

enum { FS_TERMS_RELOADED_MAX = 256, FS_TERMS_SPAWN_ARGUMENTS_MAX = 64 };

/* Zero-initialise it. */
typedef struct fs_terms {
    bool is_known; /* The start record was sound. */
    fs_label pack;
    fs_label map;
    fs_label revision;
    fs_world_def world; /* Its numbers; what it points to is gone with the replay. */

    int64_t reloads;
    fs_label reloaded[FS_TERMS_RELOADED_MAX]; /* The first so many. */
    int64_t director_commands[FS_COMMAND_COUNT];
    /* A join is a director's `spawn` too, so only its arguments can tell a favour from it. */
    int64_t spawn_arguments[FS_TERMS_SPAWN_ARGUMENTS_MAX];
} fs_terms;

/* For a replay that has just been opened. */
void fs_terms_note_start(fs_terms *terms, const fs_replay *replay);
void fs_terms_note_tick(fs_terms *terms, const fs_replay_tick *tick);

void fs_terms_add_to_json(const fs_terms *terms, json_t *object);

#endif
