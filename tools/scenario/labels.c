#include "scenario/labels.h"

void fs_labels_free(fs_labels *labels)
{
    fs_name_map_free(&labels->by_name);
    fs_arena_free(&labels->arena);
}

static bool find(const fs_labels *labels, fs_text label, int32_t *id, fs_error *error)
{
    const int32_t *found = fs_name_map_find(&labels->by_name, label);
    if (!found)
        return fs_fail(error, "unknown entity \"%.*s\"; expected a spawn of it first",
                       FS_QUOTE_ARGS(label));
    *id = *found;
    return true;
}

static void bind_label(fs_labels *labels, fs_text label, int32_t new_id)
{
    int32_t *id = fs_name_map_find(&labels->by_name, label);
    if (!id) {
        id = fs_arena_alloc(&labels->arena, sizeof *id);
        fs_name_map_add(&labels->by_name, fs_text_copy(&labels->arena, label), id);
    }
    *id = new_id;
}

/* `@7` is the entity with that id, such as an NPC of the map. */
static bool resolve(const fs_labels *labels, fs_text label, int32_t *id, fs_error *error)
{
    static const fs_field id_field = {.type = FS_FIELD_INT, FS_ENTITY_ID};
    if (label.size > 0 && label.bytes[0] == '@')
        return fs_field_set_text(&id_field, id, (fs_text){label.bytes + 1, label.size - 1},
                                 error) ||
               fs_fail_in(error, "after @, ");
    return find(labels, label, id, error);
}

bool fs_labels_resolve(fs_labels *labels, const fs_scenario_line *line, int32_t new_id,
                       fs_command *command, fs_error *error)
{
    *command = line->command;
    if (command->kind == FS_COMMAND_SPAWN) {
        if (line->label.bytes[0] == '@')
            return fs_fail(error,
                           "spawn: expected a label; `@` is for the id of an entity that exists");
        bind_label(labels, line->label, new_id);
    }
    if (!fs_text_is(line->label, FS_ROOM_LABEL) &&
        !resolve(labels, line->label, &command->entity, error))
        return false;
    return !line->target_field ||
           resolve(labels, line->target_label, fs_field_at(line->target_field, &command->as),
                   error) ||
           fs_fail_in(error, "%s: ", line->target_field->name);
}
