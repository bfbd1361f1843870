/* Which entity each of a scenario's labels stands for. */
#ifndef FS_SCENARIO_LABELS_H
#define FS_SCENARIO_LABELS_H

#include "base/name_map.h"
#include "scenario/line.h"

/* Zero-initialise it. */
typedef struct fs_labels {
    fs_name_map by_name;
    fs_arena arena;
} fs_labels;

void fs_labels_free(fs_labels *labels);

/* Gives the line's command with its entity. A spawn binds the label to `new_id`. */
bool fs_labels_resolve(fs_labels *labels, const fs_scenario_line *line, int32_t new_id,
                       fs_command *command, fs_error *error);

#endif
