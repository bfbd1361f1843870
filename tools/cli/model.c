/* formshift model inspect */
#include <string.h>

#include "cli/commands.h"
#include "disk/path.h"
#include "io/log.h"
#include "model/row.h"
#include "output/json.h"
#include "schema/limits.h"

/* The row that a pack would get, but each clip has its own `name`, and the row's in `key`. */
static void print_json(const fs_asset *asset)
{
    fs_arena arena = {0};
    fs_node row = {.kind = FS_NODE_MAP};
    fs_asset_fill_row(asset, &arena, &row);
    json_t *value = fs_json_of_node(&row);
    for (size_t i = 0; i < asset->clip_count; i++) {
        json_t *clip = json_array_get(json_object_get(value, "clips"), i);
        json_object_set_new(clip, "name", fs_json_text(fs_text_of(asset->clips[i].name)));
        json_object_set_new(clip, "key", json_string(asset->clips[i].key));
    }
    fs_json_print_line(value, stdout);
    fs_arena_free(&arena);
}

static void print_clip(const fs_asset_clip *clip)
{
    printf("  %6d ms  %s", clip->length_ms, clip->key);
    int32_t low_mm = INT32_MAX;
    int32_t high_mm = INT32_MIN;
    for (size_t i = 0; i < clip->height_count; i++) {
        int32_t height_mm = clip->heights[i].height_mm;
        low_mm = height_mm < low_mm ? height_mm : low_mm;
        high_mm = height_mm > high_mm ? height_mm : high_mm;
    }
    if (clip->height_count > 0)
        printf("; height %d to %d mm", low_mm, high_mm);
    if (clip->frame_count > 0)
        printf("; flipbook keys: %zu", clip->frame_count);
    if (clip->visibility_count > 0)
        printf("; visibility entries: %zu", clip->visibility_count);
    putchar('\n');
}

static void print_summary(const fs_asset *asset)
{
    puts(asset->clip_count ? "clips:" : "clips: none");
    for (size_t i = 0; i < asset->clip_count; i++)
        print_clip(&asset->clips[i]);
    puts(asset->hook_count ? "hooks:" : "hooks: none");
    for (size_t i = 0; i < asset->hook_count; i++)
        printf("  %6d mm  %s\n", asset->hooks[i].height_mm, asset->hooks[i].name);
    if (asset->top_bone.name)
        printf("top bone: %s, at %d mm\n", asset->top_bone.name, asset->top_bone.height_mm);
    else
        puts("top bone: none");
    const char *followed = asset->head_hook.name ? asset->head_hook.name : asset->top_bone.name;
    if (followed)
        printf("heights follow: %s\n", followed);
    if (asset->has_bounds)
        printf("bounds: x %d to %d, y %d to %d, z %d to %d mm\n", asset->min_mm[0],
               asset->max_mm[0], asset->min_mm[1], asset->max_mm[1], asset->min_mm[2],
               asset->max_mm[2]);
    else
        puts("bounds: none");
}

int fs_cli_model_inspect(int argc, char **argv)
{
    fs_asset_options reading = {.head_hook = FS_ASSET_HEAD_HOOK,
                                .mm_per_unit = FS_ASSET_MM_PER_METRE};
    bool is_json = false;
    const fs_option options[] = {
        {"hook", "NODE", "the head hook, as `anchor.hook` in a pack", .text = &reading.head_hook},
        {"mm-per-unit", "N", "the file's unit of length", .number = &reading.mm_per_unit, .min = 1,
         .max = FS_LENGTH_MAX},
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "model inspect",
        .arguments = "FILE",
        .summary = "Prints the clips, hooks, bounds and tracks that a pack would take from a .glb\n"
                   "or .gltf file in its models/ folder.",
        .example = "formshift model inspect mygame/models/fox.glb --json",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    const char *path = fs_options_parse(&usage, argc, argv).items[0];
    fs_arena arena = {0};
    const char *folder = fs_file_folder(&arena, path);
    reading.folder = folder[0] ? folder : ".";
    fs_asset asset;
    fs_error error;
    bool ok = fs_asset_read(path, &reading, &asset, &error);
    for (size_t i = 0; ok && i < asset.warning_count; i++)
        fs_log("warning: %s: %s", path, asset.warnings[i]);
    if (ok)
        (is_json ? print_json : print_summary)(&asset);
    fs_asset_free(&asset);
    fs_arena_free(&arena);
    return ok ? FS_EXIT_OK : fs_exit_with(&error);
}
