/* Steps a world by hand, for what a scenario cannot say: limits, ids and players' commands. */
#ifndef FS_TESTS_SIM_DIRECT_H
#define FS_TESTS_SIM_DIRECT_H

#include "support/story.h"

/* The defaults, under the story's rules. */
fs_world_def direct_def(void);
/* `line` is as in a scenario, without the tick: "ann switch form=wolf". The label only names a
 * spawned entity. The command points into `line`. */
fs_command direct_command(int32_t entity, const char *line);
fs_events direct_step(fs_world *world, const fs_command *commands, size_t count);
/* One tick with that one command. */
fs_events direct_do(fs_world *world, int32_t entity, const char *line);
size_t count_events(fs_events events, fs_event_type type);

#endif
