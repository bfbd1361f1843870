#include "bots/workload.h"

#include "core/core.h"
#include "data/bind.h"
#include "pack/yaml_reader.h"

enum { ARENA_ROOM_SIZE = 16, ARENA_COMMANDS_PER_S = 10, WEIGHT_MAX = 1000000 };

#define MIX_FIELDS(FIELD)                                                                          \
    FIELD(INT, move, .max = WEIGHT_MAX)                                                            \
    FIELD(INT, attack, .max = WEIGHT_MAX)                                                          \
    FIELD(INT, face, .max = WEIGHT_MAX){                                                           \
        .name = "switch", .offset = offsetof(fs_command_mix, switch_form), .max = WEIGHT_MAX},

#define WORKLOAD_FIELDS(FIELD, NESTED)                                                             \
    FIELD(INT, room_size, .min = 1, .max = FS_CORE_ROOM_SIZE_MAX, .fallback = ARENA_ROOM_SIZE)     \
    FIELD(INT, commands_per_s, .max = 10000, .fallback = ARENA_COMMANDS_PER_S)                     \
    NESTED(GROUP, mix, "mix", mix_layout, .required = false)                                       \
    FIELD(INT, chase_percent, .max = 100)

static FS_DEFINE_LAYOUT(mix_layout, fs_command_mix, (.name = "mix"), MIX_FIELDS(FS_DESCRIBE));
static FS_DEFINE_LAYOUT(workload_layout, fs_workload, (.name = "workload"),
                        WORKLOAD_FIELDS(FS_DESCRIBE, FS_DESCRIBE_NESTED));

fs_workload fs_workload_arena(void)
{
    return (fs_workload){.room_size = ARENA_ROOM_SIZE,
                         .commands_per_s = ARENA_COMMANDS_PER_S,
                         .mix = {.move = 80, .attack = 15, .switch_form = 5}};
}

static bool check_mix(const fs_node *document, fs_command_mix *mix, fs_error *error)
{
    const fs_node *given = fs_node_find(document, fs_text_of("mix"));
    if (!given)
        *mix = fs_workload_arena().mix;
    if (!given || mix->move + mix->attack + mix->switch_form + mix->face > 0)
        return true;
    fs_error_set(error, "mix: expected a weight above 0 for one of move, attack, switch, face");
    return fs_node_blame(given, error);
}

bool fs_workload_load(const char *source, fs_workload *workload, fs_error *error)
{
    *workload = fs_workload_arena();
    if (strcmp(source, "arena") == 0)
        return true;
    fs_arena arena = {0};
    fs_node document;
    bool ok = fs_yaml_read_file(source, &arena, &document, error) &&
              fs_bind(workload_layout(), &document, workload, &arena, error) &&
              check_mix(&document, &workload->mix, error);
    fs_arena_free(&arena);
    return ok;
}
