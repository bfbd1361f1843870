#include "presentation/flipbooks.h"

#include "world/emit.h"

/* The last key reached, or else the first. */
static size_t key_at(const fs_playhead *head, const fs_flipbook_time *times, size_t count)
{
    size_t key = 0;
    while (key + 1 < count && times[key + 1].time * head->length <= head->at * FS_CLIP_WHOLE)
        key++;
    return key;
}

/* FS_UNSET if no clip has keys. */
static int32_t keyed_frame(const fs_playheads *heads)
{
    for (size_t i = 0; i < heads->count; i++) {
        const fs_playhead *head = &heads->items[i];
        const fs_flipbook_graph *graph = head->graph;
        if (graph)
            return graph->values.items[key_at(head, graph->times.items, graph->times.count)].frame;
        const fs_flipbook_keys *keys = &head->clip->flipbook;
        if (keys->times.count > 0)
            return keys->values.items[key_at(head, keys->times.items, keys->times.count)].frame;
    }
    return FS_UNSET;
}

static int32_t resting_frame(const fs_world *world, const fs_model_flipbook *flipbook)
{
    if (flipbook->cycle_frames == 0)
        return flipbook->default_frame;
    return (int32_t)((int64_t)world->counters.tick * flipbook->cycle_frames_per_s /
                     world->def.tick_hz % flipbook->cycle_frames);
}

bool fs_flipbooks_show(fs_world *world, const fs_entity *entity, const fs_playheads *heads)
{
    const fs_model *model = entity->model;
    int32_t frame = keyed_frame(heads);
    bool is_keyed = frame != FS_UNSET;
    if (!is_keyed)
        frame = model ? resting_frame(world, &model->flipbook) : 0;
    if (frame != entity->flipbook_frame) {
        FS_EMIT(world, FLIPBOOK, flipbook, entity->id, .frame = frame);
        fs_undo_edit(world, entity)->flipbook_frame = frame;
    }
    return is_keyed || (model && model->flipbook.cycle_frames > 1);
}
