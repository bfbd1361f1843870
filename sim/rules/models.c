#include "rules/models.h"

enum { HASH_DIGITS = 8 };

static bool is_same(fs_text a, fs_text b)
{
    return a.size == b.size && fs_text_compare(a, b) == 0;
}

const fs_model_clip *fs_model_clip_named(const fs_model *model, fs_text name)
{
    for (size_t i = 0; model && i < model->clips.count; i++)
        if (is_same(model->clips.items[i].name, name))
            return &model->clips.items[i];
    return NULL;
}

bool fs_model_may_play(const fs_model *model, fs_text clip)
{
    return !model || model->clips.count == 0 || fs_model_clip_named(model, clip);
}

const fs_model_hook *fs_model_hook_named(const fs_model *model, fs_text name)
{
    for (size_t i = 0; model && i < model->hooks.count; i++)
        if (is_same(model->hooks.items[i].name, name))
            return &model->hooks.items[i];
    return NULL;
}

const fs_mesh_bounds *fs_model_bounds(const fs_model *model)
{
    const fs_mesh_bounds *box = model ? &model->bounds : NULL;
    return box && (box->min_x || box->min_y || box->min_z || box->max_x || box->max_y || box->max_z)
               ? box
               : NULL;
}

static uint8_t lower_case(char letter)
{
    return (uint8_t)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

fs_text fs_model_spelling_of(const fs_model *model, fs_text lower_case_clip)
{
    if (lower_case_clip.size == 0 || fs_model_may_play(model, lower_case_clip))
        return lower_case_clip;
    for (size_t i = 0; i < model->clips.count; i++) {
        fs_text name = model->clips.items[i].name;
        bool is_alike = name.size == lower_case_clip.size;
        for (size_t at = 0; is_alike && at < name.size; at++)
            is_alike = lower_case(name.bytes[at]) == (uint8_t)lower_case_clip.bytes[at];
        if (is_alike)
            return name;
    }
    return lower_case_clip;
}

uint32_t fs_clip_hash(fs_text clip)
{
    uint32_t hash = UINT32_C(2166136261);
    for (size_t i = 0; i < clip.size; i++)
        hash = (hash ^ lower_case(clip.bytes[i])) * UINT32_C(16777619);
    return hash;
}

bool fs_graph_clip_matches(fs_text entry, fs_text clip)
{
    if (is_same(entry, clip))
        return true;
    if (entry.size != HASH_DIGITS)
        return false;
    uint32_t hash = fs_clip_hash(clip);
    for (size_t i = HASH_DIGITS; i-- > 0; hash >>= 4)
        if (lower_case(entry.bytes[i]) != (uint8_t) "0123456789abcdef"[hash & 0xf])
            return false;
    return true;
}

const fs_flipbook_graph *fs_model_graph_for(const fs_model *model, fs_text clip)
{
    for (size_t i = 0; model && i < model->flipbook.graphs.count; i++) {
        const fs_flipbook_graph *graph = &model->flipbook.graphs.items[i];
        for (size_t c = 0; c < graph->clips.count; c++)
            if (fs_graph_clip_matches(graph->clips.items[c].clip, clip))
                return graph;
    }
    return NULL;
}
