/* Which of the commands, events and pools of the .def tables a set of matches uses. */
#ifndef FS_TESTS_MACHINES_CENSUS_H
#define FS_TESTS_MACHINES_CENSUS_H

#include "record/replay.h"

/* Zero-initialise it. */
typedef struct census {
    bool has_obeyed[FS_COMMAND_COUNT]; /* A command that is always rejected has not been used. */
    bool has_emitted[FS_EVENT_COUNT];
    bool has_saved[FS_POOL_COUNT];
} census;

void census_add_tick(census *self, const fs_replay_tick *tick);
void census_add_snapshot(census *self, const fs_world *world);
/* Names on stderr each thing that is unused. */
bool census_is_complete(const census *self);

#endif
