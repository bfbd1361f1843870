/* Steps a match with no network, from the lines of a scenario. */
#ifndef FS_SCENARIO_RUNNER_H
#define FS_SCENARIO_RUNNER_H

#include <signal.h>

#include "record/match.h"
#include "record/replay.h"
#include "scenario/labels.h"
#include "scenario/scenario.h"

/* Zero `labels`. */
typedef struct fs_runner {
    fs_match *match;
    fs_replay_listener *listener;
    void *context;
    const volatile sig_atomic_t *is_interrupted; /* May be NULL. */
    fs_labels labels;
} fs_runner;

/* Finishes the match. */
void fs_runner_finish(fs_runner *runner);

int32_t fs_runner_next_tick(const fs_runner *runner);
/* By an `end_match` or an interruption. No more ticks run. */
bool fs_runner_has_ended(const fs_runner *runner);
/* Queues the line's command for the next tick. */
bool fs_runner_queue(fs_runner *runner, const fs_scenario_line *line, fs_error *error);
/* Runs the ticks before `tick`. */
void fs_runner_run_until(fs_runner *runner, int32_t tick);
/* Runs the ticks before `tick`, with the scenario's commands. Returns how many lines were left. */
size_t fs_runner_play(fs_runner *runner, const fs_scenario *scenario, int32_t tick);

#endif
