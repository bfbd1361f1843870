/* Numbers outside their safe ranges, and times between ticks. */
#include <inttypes.h>

#include "base/units.h"
#include "pack/doubts.h"

static bool is_within(const fs_path *path, const char *row)
{
    fs_error text = {{0}};
    fs_path_append(path, &text);
    return strncmp(text.message, row, strlen(row)) == 0 && text.message[strlen(row)] == '.';
}

static void doubt_range(const fs_doubts *doubts, const fs_field *field, int32_t number,
                        const fs_path *path)
{
    for (size_t i = 0; i < FS_SAFE_RANGES_MAX && field->safe[i].max; i++) {
        const fs_safe_range *safe = &field->safe[i];
        if ((number >= safe->min && number <= safe->max) ||
            (safe->row && !is_within(path, safe->row)))
            continue;
        fs_error what;
        fs_error_set(&what, "%" PRId32 " is outside the safe range, %" PRId32 " to %" PRId32,
                     number, safe->min, safe->max);
        fs_doubt(doubts, path, &what);
    }
}

/* A tick is seldom a whole number of ms, so the last whole ms before one counts as on it. */
static void doubt_time(const fs_doubts *doubts, int64_t ms, const fs_path *path)
{
    int64_t hz = doubts->tick_hz;
    int64_t ticks = fs_ticks_of_ms(ms, hz);
    int64_t later_ms = ticks * 1000 / hz;
    if (ms <= 0 || ms == later_ms)
        return;
    fs_error what;
    fs_error_set(&what,
                 "%" PRId64 " ms falls between ticks at %" PRId64 " Hz, and lasts as long as "
                 "%" PRId64,
                 ms, hz, later_ms);
    if (ticks > 1)
        fs_error_append(&what, "; a tick less is %" PRId64, (ticks - 1) * 1000 / hz);
    fs_doubt(doubts, path, &what);
}

static bool is_time(const fs_field *field)
{
    const char *unit = strrchr(field->name, '_');
    return unit && strcmp(unit, "_ms") == 0;
}

/* Their times are an artist's, or are only passed on to clients. */
static bool ignores_ticks(const fs_layout *layout)
{
    return layout == fs_cue_layout() || layout == fs_timeline_rules_layout() ||
           layout == fs_clip_layout() || layout == fs_model_layout();
}

/* Only what was written is doubted, never a fallback. */
static void doubt_struct(const fs_doubts *doubts, const fs_layout *layout, const fs_node *map,
                         const void *value, const fs_path *path)
{
    for (size_t i = 0; map->kind == FS_NODE_MAP && !ignores_ticks(layout) && i < map->count; i++) {
        const fs_node *node = &map->children[i];
        const fs_field *field = fs_layout_find(layout, node->key);
        fs_path here = {.parent = path, .key = node->key};
        if (!field || node->kind == FS_NODE_NULL)
            continue;
        if (field->type == FS_FIELD_INT) {
            doubt_range(doubts, field, fs_field_number(field, value), &here);
            if (is_time(field))
                doubt_time(doubts, fs_field_number(field, value), &here);
        } else if (field->type == FS_FIELD_GROUP) {
            doubt_struct(doubts, field->nested(), node, fs_field_in(field, value), &here);
        } else if (fs_field_is_list(field)) {
            fs_list list = fs_field_list(field, value);
            for (size_t at = 0; at < list.count; at++)
                doubt_struct(doubts, field->nested(), &node->children[at],
                             fs_list_item(list, field->nested(), at),
                             &(fs_path){&here, node->children[at].key, at});
        }
    }
}

void fs_doubt_numbers(const fs_doubts *doubts)
{
    doubt_struct(doubts, fs_rules_layout(), doubts->document, doubts->rules, NULL);
}
