#include "bots/workload.h"

#include <stdlib.h>

#include "core/core.h"
#include "data/bind.h"
#include "pack/yaml_reader.h"

enum { ARENA_ROOM_SIZE = 16, RATE_MAX = 10000, WEIGHT_MAX = 1000000, VISIT_S_MAX = 86400 };

const char *const fs_visit_end_names[FS_VISIT_END_COUNT] = {
    "leave", "vanish", "reset", "resume", "half_frame", "stall", "lurk", "flood", "rubbish"};

typedef struct named_skill {
    fs_text skill;
} named_skill;

/* Rates may have fractions, which no rule does, so they are bound as text and read below. */
typedef struct mix_file {
    fs_text move, attack, switch_form, face, cast;
} mix_file;

#define ENDINGS_FIELDS(FIELD)                                                                      \
    FIELD(TEXT, leave, .required = false)                                                          \
    FIELD(TEXT, vanish, .required = false)                                                         \
    FIELD(TEXT, reset, .required = false)                                                          \
    FIELD(TEXT, resume, .required = false)                                                         \
    FIELD(TEXT, half_frame, .required = false)                                                     \
    FIELD(TEXT, stall, .required = false)                                                          \
    FIELD(TEXT, lurk, .required = false)                                                           \
    FIELD(TEXT, flood, .required = false)                                                          \
    FIELD(TEXT, rubbish, .required = false)

typedef struct endings_file {
    ENDINGS_FIELDS(FS_DECLARE)
} endings_file;

typedef struct workload_file {
    int32_t room_size;
    fs_text commands_per_s;
    mix_file mix;
    int32_t chase_percent;
    FS_CTYPE_LIST(named_skill) skills;
    fs_text visit_s;
    endings_file endings;
} workload_file;

#define MIX_FIELDS(FIELD)                                                                          \
    FIELD(TEXT, move, .required = false)                                                           \
    FIELD(TEXT, attack, .required = false)                                                         \
    FIELD(TEXT, cast, .required = false)                                                           \
    FIELD(TEXT, face, .required = false){                                                          \
        .name = "switch", .type = FS_FIELD_TEXT, .offset = offsetof(mix_file, switch_form)},

#define WORKLOAD_FIELDS(FIELD, NESTED)                                                             \
    FIELD(INT, room_size, .min = 1, .max = FS_CORE_ROOM_SIZE_MAX, .fallback = ARENA_ROOM_SIZE)     \
    FIELD(TEXT, commands_per_s, .required = false)                                                 \
    NESTED(GROUP, mix, "mix", mix_layout, .required = false)                                       \
    FIELD(INT, chase_percent, .max = 100)                                                          \
    NESTED(LIST, skills, "skills", skill_layout, .max = FS_WORKLOAD_SKILLS_MAX)                    \
    FIELD(TEXT, visit_s, .required = false)                                                        \
    NESTED(GROUP, endings, "endings", endings_layout, .required = false)

static FS_DEFINE_LAYOUT(mix_layout, mix_file, (.name = "mix"), MIX_FIELDS(FS_DESCRIBE));
static FS_DEFINE_LAYOUT(endings_layout, endings_file, (.name = "endings"),
                        ENDINGS_FIELDS(FS_DESCRIBE));
static FS_DEFINE_LAYOUT(skill_layout, named_skill, (.name = "skill"),
                        FS_DESCRIBE(NAME, skill, FS_SHORTHAND));
static FS_DEFINE_LAYOUT(workload_layout, workload_file, (.name = "workload"),
                        WORKLOAD_FIELDS(FS_DESCRIBE, FS_DESCRIBE_NESTED));

fs_workload fs_workload_arena(void)
{
    return (fs_workload){.room_size = ARENA_ROOM_SIZE,
                         .commands_per_s = 10,
                         .mix = {.move = 8, .attack = 1.5, .switch_form = 0.5},
                         .endings = {[FS_VISIT_END_LEAVE] = 1}};
}

/* Leaves `rate` alone if the map lacks the key. `section` is for messages. */
static bool read_rate(const fs_node *map, const char *section, const char *key, int max,
                      double *rate, fs_error *error)
{
    const fs_node *node = fs_node_find(map, fs_text_of(key));
    if (!node || node->kind != FS_NODE_TEXT)
        return true;
    char *end;
    *rate = strtod(node->text.bytes, &end);
    if (end != node->text.bytes && *end == '\0' && (*rate == 0 || (*rate >= 0.001 && *rate <= max)))
        return true;
    fs_error_set(error, "%s%s: expected 0 or a number from 0.001 to %d, got \"%.*s\"", section, key,
                 max, FS_QUOTE_ARGS(node->text));
    return fs_node_blame(node, error);
}

static bool read_mix(const fs_node *node, fs_workload *workload, fs_error *error)
{
    fs_command_mix *mix = &workload->mix;
    *mix = (fs_command_mix){0};
    if (!read_rate(node, "mix.", "move", WEIGHT_MAX, &mix->move, error) ||
        !read_rate(node, "mix.", "attack", WEIGHT_MAX, &mix->attack, error) ||
        !read_rate(node, "mix.", "switch", WEIGHT_MAX, &mix->switch_form, error) ||
        !read_rate(node, "mix.", "face", WEIGHT_MAX, &mix->face, error) ||
        !read_rate(node, "mix.", "cast", WEIGHT_MAX, &mix->cast, error))
        return false;
    if (fs_mix_total(mix) == 0)
        fs_error_set(error,
                     "mix: expected a weight above 0 for one of move, attack, switch, face, cast");
    else if (mix->cast > 0 && workload->skill_count == 0)
        fs_error_set(error, "mix.cast: expected a list of `skills` beside the mix");
    else
        return true;
    return fs_node_blame(node, error);
}

static bool read_endings(const fs_node *node, fs_workload *workload, fs_error *error)
{
    double total = 0;
    for (fs_visit_end ending = 0; ending < FS_VISIT_END_COUNT; ending++) {
        double *weight = &workload->endings[ending];
        *weight = 0;
        if (!read_rate(node, "endings.", fs_visit_end_names[ending], WEIGHT_MAX, weight, error))
            return false;
        total += *weight;
    }
    if (total == 0)
        fs_error_set(error, "endings: expected a weight above 0 for at least one");
    else if (workload->visit_s == 0)
        fs_error_set(error, "endings: expected a `visit_s` above 0 beside them");
    else
        return true;
    return fs_node_blame(node, error);
}

static bool adopt(const fs_node *document, const workload_file *file, fs_workload *workload,
                  fs_error *error)
{
    workload->room_size = file->room_size;
    workload->chase_percent = file->chase_percent;
    for (; workload->skill_count < file->skills.count; workload->skill_count++)
        workload->skills[workload->skill_count] =
            fs_label_of(file->skills.items[workload->skill_count].skill);
    const fs_node *mix = fs_node_find(document, fs_text_of("mix"));
    const fs_node *endings = fs_node_find(document, fs_text_of("endings"));
    return read_rate(document, "", "commands_per_s", RATE_MAX, &workload->commands_per_s, error) &&
           (!mix || read_mix(mix, workload, error)) &&
           read_rate(document, "", "visit_s", VISIT_S_MAX, &workload->visit_s, error) &&
           (!endings || read_endings(endings, workload, error));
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
