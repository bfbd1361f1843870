/* A scenario typed a line at a time. */
#ifndef FS_SCENARIO_CONSOLE_H
#define FS_SCENARIO_CONSOLE_H

#include <stdio.h>

#include "scenario/runner.h"

/* Reads `in` until it ends or says `quit`. Prompts, help and errors go to `talk`. */
void fs_console_run(fs_runner *runner, FILE *in, FILE *talk);

#endif
