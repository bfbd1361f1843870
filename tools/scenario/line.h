/* One line of a scenario: `tick entity command key=value...`. */
#ifndef FS_SCENARIO_LINE_H
#define FS_SCENARIO_LINE_H

#include "record/revision.h"
#include "schema/command.h"

/* The label of the room, for the commands that work on it. */
#define FS_ROOM_LABEL "-"

typedef struct fs_scenario_line {
    int32_t tick;
    size_t number;
    fs_text label;
    fs_command command;           /* All but its entities, which labels stand for. */
    const fs_field *target_field; /* The argument that names an entity, or NULL. */
    fs_text target_label;
    fs_revision *revision; /* For a `reload`, once fs_scenario_load_pack has read it. */
} fs_scenario_line;

/* Takes the next word off `rest`. Empty at the end, or at a comment. */
fs_text fs_scenario_take_word(fs_text *rest);

bool fs_scenario_parse_tick(fs_text word, int32_t *tick, fs_error *error);
/* Parses what follows the tick. The result points into `text`. */
bool fs_scenario_parse_command(fs_text text, fs_scenario_line *line, fs_error *error);
/* Reads the pack that a `reload` names, and does nothing for any other line. */
bool fs_scenario_load_pack(fs_scenario_line *line, fs_error *error);

/* Call it for each line in the order that they run, with `reload_tick` at -1 before the first. */
bool fs_scenario_check_reload(const fs_scenario_line *line, int32_t tick, int32_t *reload_tick,
                              fs_error *error);

#endif
