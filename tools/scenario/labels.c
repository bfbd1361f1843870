#include "scenario/labels.h"

void fs_labels_free(fs_labels *labels)
{
    fs_name_map_free(&labels->by_name);
    fs_arena_free(&labels->arena);
}

bool fs_labels_resolve(fs_labels *labels, const fs_scenario_line *line, int32_t new_id,
                       fs_command *command, fs_error *error)
{
    int32_t *id = fs_name_map_find(&labels->by_name, line->label);
    if (line->command.kind == FS_COMMAND_SPAWN) {
        if (!id) {
            id = fs_arena_alloc(&labels->arena, sizeof *id);
            fs_name_map_add(&labels->by_name, fs_text_copy(&labels->arena, line->label), id);
        }
        *id = new_id;
    }
    if (!id)
        return fs_fail(error, "unknown entity \"%.*s\"; expected a spawn of it first",
                       FS_TEXT_ARGS(line->label));
    *command = line->command;
    command->entity = *id;
    return true;
}
