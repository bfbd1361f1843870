/* A whole scenario, checked before any of it runs. */
#ifndef FS_SCENARIO_SCENARIO_H
#define FS_SCENARIO_SCENARIO_H

#include "scenario/line.h"

enum { FS_SCENARIO_LINES_PER_TICK_MAX = 100000 };

typedef struct fs_scenario {
    fs_scenario_line *lines; /* By tick, and then as written. */
    size_t count;
    size_t capacity;
} fs_scenario;

/* The scenario points into `text`. `name` is for messages. Free it even after an error. */
bool fs_scenario_parse(fs_text text, const char *name, fs_scenario *scenario, fs_error *error);
void fs_scenario_free(fs_scenario *scenario);

#endif
