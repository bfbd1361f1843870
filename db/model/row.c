#include "model/row.h"

/* A NULL key is for an item of a list. */
static fs_node *add(fs_arena *arena, fs_node *parent, fs_node_kind kind, const char *key)
{
    return fs_node_add(arena, parent, kind, fs_text_of(key));
}

static void add_number(fs_arena *arena, fs_node *parent, const char *key, int32_t number)
{
    add(arena, parent, FS_NODE_NUMBER, key)->number = number;
}

static void add_text(fs_arena *arena, fs_node *parent, const char *key, const char *text)
{
    add(arena, parent, FS_NODE_TEXT, key)->text = fs_text_copy(arena, fs_text_of(text));
}

static void add_point(fs_arena *arena, fs_node *parent, const char *key, fs_asset_point point)
{
    fs_node *map = add(arena, parent, FS_NODE_MAP, key);
    add_text(arena, map, "name", point.name);
    add_number(arena, map, "height_mm", point.height_mm);
}

static void add_heights(fs_arena *arena, fs_node *map, const fs_asset_clip *clip)
{
    fs_node *heights = add(arena, map, FS_NODE_LIST, "heights");
    for (size_t i = 0; i < clip->height_count; i++) {
        fs_node *key = add(arena, heights, FS_NODE_MAP, NULL);
        add_number(arena, key, "at_ms", clip->heights[i].at_ms);
        add_number(arena, key, "height_mm", clip->heights[i].height_mm);
    }
}

static void add_flipbook(fs_arena *arena, fs_node *map, const fs_asset_clip *clip)
{
    fs_node *flipbook = add(arena, map, FS_NODE_MAP, "flipbook");
    fs_node *times = add(arena, flipbook, FS_NODE_LIST, "times");
    for (size_t i = 0; i < clip->frame_count; i++) {
        add_number(arena, times, NULL, clip->frames[i].at);
        times->children[i].is_fraction = true;
    }
    fs_node *values = add(arena, flipbook, FS_NODE_LIST, "values");
    for (size_t i = 0; i < clip->frame_count; i++)
        add_number(arena, values, NULL, clip->frames[i].frame);
}

static void add_submeshes(fs_arena *arena, fs_node *map, const char *key, fs_asset_submeshes from)
{
    fs_node *list = add(arena, map, FS_NODE_LIST, key);
    for (size_t i = 0; i < from.count; i++)
        add_text(arena, list, NULL, from.names[i]);
}

static void add_visibility(fs_arena *arena, fs_node *map, const fs_asset_clip *clip)
{
    fs_node *list = add(arena, map, FS_NODE_LIST, "visibility");
    for (size_t i = 0; i < clip->visibility_count; i++) {
        const fs_asset_visibility *from = &clip->visibility[i];
        fs_node *entry = add(arena, list, FS_NODE_MAP, NULL);
        add_number(arena, entry, "start_frame", from->start_frame);
        add_number(arena, entry, "end_frame", from->end_frame);
        add_submeshes(arena, entry, "show", from->show);
        add_submeshes(arena, entry, "hide", from->hide);
    }
}

static void add_bounds(fs_arena *arena, fs_node *row, const fs_asset *asset)
{
    static const char *const keys[] = {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"};
    fs_node *bounds = add(arena, row, FS_NODE_MAP, "bounds");
    for (size_t i = 0; i < FS_COUNT(keys); i++)
        add_number(arena, bounds, keys[i], (i < 3 ? asset->min_mm : asset->max_mm)[i % 3]);
}

void fs_asset_fill_row(const fs_asset *asset, fs_arena *arena, fs_node *row)
{
    fs_node *clips = add(arena, row, FS_NODE_LIST, "clips");
    for (size_t i = 0; i < asset->clip_count; i++) {
        const fs_asset_clip *clip = &asset->clips[i];
        fs_node *map = add(arena, clips, FS_NODE_MAP, NULL);
        add_text(arena, map, "name", clip->key);
        add_number(arena, map, "length_ms", clip->length_ms);
        if (clip->height_count > 0)
            add_heights(arena, map, clip);
        if (clip->frame_count > 0)
            add_flipbook(arena, map, clip);
        if (clip->visibility_count > 0)
            add_visibility(arena, map, clip);
    }
    fs_node *hooks = add(arena, row, FS_NODE_LIST, "hooks");
    for (size_t i = 0; i < asset->hook_count; i++)
        add_point(arena, hooks, NULL, asset->hooks[i]);
    if (asset->top_bone.name)
        add_point(arena, row, "top_bone", asset->top_bone);
    if (asset->has_bounds)
        add_bounds(arena, row, asset);
}
