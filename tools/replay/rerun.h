/* A second world, which runs a recorded match's commands under other rules. */
#ifndef FS_REPLAY_RERUN_H
#define FS_REPLAY_RERUN_H

#include "pack/load.h"
#include "pack/settings.h"
#include "replay/counterparts.h"

typedef struct fs_other_rules {
    /* If not NULL, these hold for the whole match, and its reloads are left out. */
    const fs_revision *replacement;
    /* Or else these apply to the match's rules, and to each revision that it reloads. */
    const char *const *settings;
    size_t setting_count;
} fs_other_rules;

typedef struct fs_rerun {
    fs_world *world;
    fs_other_rules rules;
    fs_settings_doubt doubt; /* Of the settings, on the rules that the match starts with. */
    fs_shelf shelf;
    fs_counterparts counterparts;
    fs_command *commands;
    size_t command_capacity;
} fs_rerun;

/* `recorded` has run no tick. The rerun must not move, and needs freeing even if this fails. */
bool fs_rerun_begin(fs_rerun *rerun, const fs_world *recorded, fs_other_rules rules,
                    fs_error *error);
void fs_rerun_free(fs_rerun *rerun);

/* Runs the tick that `recorded` has just run. Fails if the settings do not fit a reload. */
bool fs_rerun_step(fs_rerun *rerun, const fs_world *recorded, const fs_replay_tick *tick,
                   fs_events *events, fs_error *error);

#endif
