#include "bots/workload.h"

#include "core/core.h"
#include "data/bind.h"
#include "pack/yaml_reader.h"

enum { ARENA_ROOM_SIZE = 16, ARENA_COMMANDS_PER_S = 10, WEIGHT_MAX = 1000000 };

typedef struct named_skill {
    fs_text skill;
} named_skill;

typedef struct workload_file {
    int32_t room_size;
    int32_t commands_per_s;
    fs_command_mix mix;
    int32_t chase_percent;
    FS_CTYPE_LIST(named_skill) skills;
} workload_file;

#define MIX_FIELDS(FIELD)                                                                          \
    FIELD(INT, move, .max = WEIGHT_MAX)                                                            \
    FIELD(INT, attack, .max = WEIGHT_MAX)                                                          \
    FIELD(INT, cast, .max = WEIGHT_MAX)                                                            \
    FIELD(INT, face, .max = WEIGHT_MAX){                                                           \
        .name = "switch", .offset = offsetof(fs_command_mix, switch_form), .max = WEIGHT_MAX},

#define WORKLOAD_FIELDS(FIELD, NESTED)                                                             \
    FIELD(INT, room_size, .min = 1, .max = FS_CORE_ROOM_SIZE_MAX, .fallback = ARENA_ROOM_SIZE)     \
    FIELD(INT, commands_per_s, .max = 10000, .fallback = ARENA_COMMANDS_PER_S)                     \
    NESTED(GROUP, mix, "mix", mix_layout, .required = false)                                       \
    FIELD(INT, chase_percent, .max = 100)                                                          \
    NESTED(LIST, skills, "skills", skill_layout, .max = FS_WORKLOAD_SKILLS_MAX)

static FS_DEFINE_LAYOUT(mix_layout, fs_command_mix, (.name = "mix"), MIX_FIELDS(FS_DESCRIBE));
static FS_DEFINE_LAYOUT(skill_layout, named_skill, (.name = "skill"),
                        FS_DESCRIBE(NAME, skill, .required = true));
static FS_DEFINE_LAYOUT(workload_layout, workload_file, (.name = "workload"),
                        WORKLOAD_FIELDS(FS_DESCRIBE, FS_DESCRIBE_NESTED));

fs_workload fs_workload_arena(void)
{
    return (fs_workload){.room_size = ARENA_ROOM_SIZE,
                         .commands_per_s = ARENA_COMMANDS_PER_S,
                         .mix = {.move = 80, .attack = 15, .switch_form = 5}};
}

static bool adopt(const fs_node *document, const workload_file *file, fs_workload *workload,
                  fs_error *error)
{
    workload->room_size = file->room_size;
    workload->commands_per_s = file->commands_per_s;
    workload->chase_percent = file->chase_percent;
    for (; workload->skill_count < file->skills.count; workload->skill_count++)
        workload->skills[workload->skill_count] =
            fs_label_of(file->skills.items[workload->skill_count].skill);
    const fs_node *mix = fs_node_find(document, fs_text_of("mix"));
    if (!mix)
        return true;
    workload->mix = file->mix;
    if (fs_mix_total(&file->mix) == 0)
        fs_error_set(error,
                     "mix: expected a weight above 0 for one of move, attack, switch, face, cast");
    else if (file->mix.cast > 0 && file->skills.count == 0)
        fs_error_set(error, "mix.cast: expected a list of `skills` beside the mix");
    else
        return true;
    return fs_node_blame(mix, error);
}

bool fs_workload_load(const char *source, fs_workload *workload, fs_error *error)
{
    *workload = fs_workload_arena();
    if (strcmp(source, "arena") == 0)
        return true;
    fs_arena arena = {0};
    fs_node document;
    workload_file file = {0};
    bool ok = fs_yaml_read_file(source, &arena, &document, error) &&
              fs_bind(workload_layout(), &document, &file, &arena, error) &&
              adopt(&document, &file, workload, error);
    fs_arena_free(&arena);
    return ok;
}
