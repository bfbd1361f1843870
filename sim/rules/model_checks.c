#include "rules/model_checks.h"

#include "rules/rules.h"

static bool check_keys(const fs_flipbook_time *times, size_t time_count, size_t value_count,
                       fs_error *error)
{
    if (time_count != value_count)
        return fs_fail(error, "expected a value for each of the %zu times, got %zu", time_count,
                       value_count);
    for (size_t i = 1; i < time_count; i++)
        if (times[i].time < times[i - 1].time)
            return fs_fail(error, "expected times in order, but times[%zu] goes back", i);
    return true;
}

bool fs_check_flipbook_keys(const void *value, fs_error *error)
{
    const fs_flipbook_keys *keys = value;
    return check_keys(keys->times.items, keys->times.count, keys->values.count, error);
}

bool fs_check_flipbook_graph(const void *value, fs_error *error)
{
    const fs_flipbook_graph *graph = value;
    return check_keys(graph->times.items, graph->times.count, graph->values.count, error);
}

static bool check_submeshes(const fs_submesh *submeshes, size_t count, fs_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (memchr(submeshes[i].name.bytes, ',', submeshes[i].name.size))
            return fs_fail(error, "expected no ',' in \"%.*s\", since it separates submeshes",
                           FS_QUOTE_ARGS(submeshes[i].name));
    return true;
}

bool fs_check_visibility_entry(const void *value, fs_error *error)
{
    const fs_visibility_entry *entry = value;
    if (entry->end_frame != FS_UNSET && entry->end_frame < entry->start_frame)
        return fs_fail(error, "expected end_frame to be no less than start_frame");
    return check_submeshes(entry->show.items, entry->show.count, error) &&
           check_submeshes(entry->hide.items, entry->hide.count, error);
}

bool fs_check_model_clip(const void *value, fs_error *error)
{
    const fs_model_clip *clip = value;
    for (size_t i = 1; i < clip->heights.count; i++)
        if (clip->heights.items[i].at_ms < clip->heights.items[i - 1].at_ms)
            return fs_fail(error, "expected heights in order, but heights[%zu] goes back", i);
    return true;
}

bool fs_check_mesh_bounds(const void *value, fs_error *error)
{
    const fs_mesh_bounds *bounds = value;
    return (bounds->min_x <= bounds->max_x && bounds->min_y <= bounds->max_y &&
            bounds->min_z <= bounds->max_z) ||
           fs_fail(error, "expected each min to be no more than its max");
}

bool fs_check_model(const void *value, fs_error *error)
{
    const fs_model *model = value;
    return check_submeshes(model->hidden.items, model->hidden.count, error);
}
