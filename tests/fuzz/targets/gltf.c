/* A model. One part is the file as it is. Two are JSON and a buffer, which are put in a .glb if the
 * JSON has no `uri`, and otherwise in a .gltf and model.bin. */
#include "data/bind.h"
#include "fuzz/folder.h"
#include "fuzz/fuzz.h"
#include "model/row.h"

static void append_word(fs_buffer *out, size_t word)
{
    for (int shift = 0; shift < 32; shift += 8)
        *fs_buffer_extend(out, 1) = (uint8_t)(word >> shift);
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void append_chunk(fs_buffer *out, const char *type, fs_bytes bytes, const char *padding)
{
    append_word(out, padded(bytes.size));
    fs_buffer_append(out, type, 4);
    fs_buffer_append(out, bytes.data, bytes.size);
    fs_buffer_append(out, padding, padded(bytes.size) - bytes.size);
}

static bool has_uri(fs_bytes json)
{
    for (; json.size > 0; fs_bytes_skip(&json, 1))
        if (*json.data == '"' && fs_bytes_start_with(json, "\"uri\""))
            return true;
    return false;
}

static const char *write_model(fs_bytes input)
{
    fs_bytes first = input;
    fuzz_take_part(&input, &first);
    if (input.size == 0 || has_uri(first)) {
        const char *path = fs_bytes_start_with(first, "glTF") ? "model.glb" : "model.gltf";
        fuzz_folder_write(path, first);
        fuzz_folder_write("model.bin", input);
        return path;
    }
    fs_buffer glb = {0};
    fs_buffer_append(&glb, "glTF", 4);
    append_word(&glb, 2);
    append_word(&glb, 12 + 8 + padded(first.size) + 8 + padded(input.size));
    append_chunk(&glb, "JSON", first, "   ");
    append_chunk(&glb, "BIN", input, "\0\0\0");
    fuzz_folder_write("model.glb", fs_buffer_bytes(&glb));
    fs_buffer_free(&glb);
    return "model.glb";
}

/* The user did not write the row, and so could do nothing about an error in it. */
static void require_sound_row(const fs_asset *asset)
{
    const fs_layout *layout = fs_layout_find(fs_rules_layout(), fs_text_of("models"))->nested();
    fs_arena arena = {0};
    fs_node row = {.kind = FS_NODE_MAP};
    fs_asset_fill_row(asset, &arena, &row);
    fs_error error;
    fuzz_require(fs_node_sort(&row, &error) &&
                     fs_bind(layout, &row, fs_arena_alloc(&arena, layout->size), &arena, &error),
                 "a model that was read makes a bad row: %s", error.message);
    fs_arena_free(&arena);
}

void fuzz_gltf(fs_bytes input)
{
    const fs_asset_options options = {
        .folder = ".", .head_hook = FS_ASSET_HEAD_HOOK, .mm_per_unit = FS_ASSET_MM_PER_METRE};
    fs_asset asset;
    fs_error error = {0};
    if (fs_asset_read(write_model(input), &options, &asset, &error)) {
        for (size_t i = 0; i < asset.warning_count; i++)
            fuzz_require_clean(asset.warnings[i]);
        require_sound_row(&asset);
    } else {
        fuzz_require_refusal(&error);
    }
    fs_asset_free(&asset);
}
