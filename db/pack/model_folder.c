#include "pack/model_folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "disk/path.h"
#include "model/files.h"
#include "model/row.h"
#include "pack/merge.h"
#include "schema/limits.h"

enum { FILES_MAX = 4096 };

typedef struct model_file {
    const char *path;
    const char *path_in_pack;
    const char *pack_folder;
} model_file;

static void report(fs_problems *problems, const char *path, const fs_error *what)
{
    fs_problems_add(problems, &(fs_node){.file = path}, NULL, what);
}

static int is_model_file(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' &&
           (fs_file_has_extension(name, "glb") || fs_file_has_extension(name, "gltf"));
}

/* The nulls remove what an extended pack says of a model that this file replaces. */
static void add_blank_row(fs_arena *arena, fs_node *table, fs_text name, const char *path)
{
    static const char *const baked_fields[] = {"bounds", "clips", "hooks", "path", "top_bone"};
    fs_node *row = fs_node_add(arena, table, FS_NODE_MAP, name);
    row->file = path;
    for (size_t i = 0; i < FS_COUNT(baked_fields); i++)
        fs_node_add(arena, row, FS_NODE_NULL, fs_text_of(baked_fields[i]));
}

static void add_file(fs_model_files *files, const char *pack_folder, const char *folder,
                     const char *file_name, fs_node *table)
{
    fs_arena *arena = files->arena;
    model_file *file = fs_arena_alloc(arena, sizeof *file);
    *file = (model_file){fs_string_join(arena, folder, "/", file_name),
                         fs_string_join(arena, "models", "/", file_name), pack_folder};
    fs_file_note_path(files->noted_paths, file->path);
    fs_text name =
        fs_text_copy(arena, (fs_text){file_name, (size_t)(strrchr(file_name, '.') - file_name)});
    const fs_node *twin = fs_node_find(table, name);
    if (twin) {
        fs_error error;
        fs_error_set(&error, "%s is the model \"%s\" too; keep one of them", twin->file,
                     name.bytes);
        report(files->errors, file->path, &error);
        return;
    }
    add_blank_row(arena, table, name, file->path);
    if (!fs_name_map_find(&files->by_name, name))
        fs_name_map_add(&files->by_name, name, file);
}

void fs_model_files_find(fs_model_files *files, const char *pack_folder, fs_node *document)
{
    const char *folder = fs_file_path_in(files->arena, pack_folder, "models");
    fs_file_note_path(files->noted_paths, folder);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_model_file, alphasort);
    if (count > FILES_MAX || (count < 0 && errno != ENOENT && errno != ENOTDIR)) {
        fs_error error;
        if (count < 0)
            fs_error_set(&error, "%s", strerror(errno));
        else
            fs_error_set(&error, "it has %d models, and the limit is %d", count, FILES_MAX);
        fs_problems_add_unread(files->errors, folder, &error);
    }
    fs_node blank = {.kind = FS_NODE_MAP, .file = folder};
    fs_node *table = fs_node_add(files->arena, &blank, FS_NODE_MAP, fs_text_of("models"));
    for (int i = 0; i < count; i++) {
        if (count <= FILES_MAX)
            add_file(files, pack_folder, folder, entries[i]->d_name, table);
        free(entries[i]);
    }
    free(entries);
    if (table->count == 0)
        return;
    fs_node_sort_children(table);
    fs_merge_over(files->arena, &blank, document);
    *document = blank;
}

/* A value that is not valid is left for the checks of the row to report. */
static fs_asset_options options_in(const fs_node *row, fs_arena *arena)
{
    fs_asset_options options = {.head_hook = FS_ASSET_HEAD_HOOK,
                                .mm_per_unit = FS_ASSET_MM_PER_METRE};
    const fs_node *anchor = fs_node_find(row, fs_text_of("anchor"));
    const fs_node *hook = anchor ? fs_node_find(anchor, fs_text_of("hook")) : NULL;
    if (hook && hook->kind == FS_NODE_TEXT && hook->text.bytes)
        options.head_hook = fs_text_copy(arena, hook->text).bytes;
    const fs_node *unit = fs_node_find(row, fs_text_of("mm_per_unit"));
    int64_t mm = unit ? unit->number : 0;
    if (unit && (unit->kind != FS_NODE_TEXT || fs_text_to_number(unit->text, &mm)) && mm >= 1 &&
        mm <= FS_LENGTH_MAX)
        options.mm_per_unit = (int32_t)mm;
    return options;
}

static bool merge_under(fs_arena *arena, const model_file *file, const fs_asset *asset,
                        fs_node *row, fs_error *error)
{
    fs_node baked = {.kind = FS_NODE_MAP, .file = file->path, .key = row->key};
    fs_node_add(arena, &baked, FS_NODE_TEXT, fs_text_of("path"))->text =
        fs_text_of(file->path_in_pack);
    fs_asset_fill_row(asset, arena, &baked);
    for (size_t i = row->count; i-- > 0;)
        if (row->children[i].kind == FS_NODE_NULL)
            fs_node_remove(row, &row->children[i]);
    if (!fs_node_sort(&baked, error))
        return false;
    fs_merge_over(arena, &baked, row);
    *row = baked;
    return true;
}

static void bake(fs_model_files *files, const model_file *file, fs_node *row)
{
    fs_asset_options options = options_in(row, files->arena);
    options.folder = file->pack_folder;
    options.noted_paths = files->noted_paths;
    fs_asset asset = {0};
    fs_error error;
    if (!fs_model_file_is_inside(file->path, file->pack_folder, &error) ||
        !fs_asset_read(file->path, &options, &asset, &error) ||
        !merge_under(files->arena, file, &asset, row, &error))
        fs_problems_add_unread(files->errors, file->path, &error);
    for (size_t i = 0; files->warnings && i < asset.warning_count; i++) {
        fs_error_set(&error, "%s", asset.warnings[i]);
        report(files->warnings, file->path, &error);
    }
    fs_asset_free(&asset);
}

static fs_text lower_cased(fs_arena *arena, fs_text name)
{
    char *lower = fs_arena_alloc(arena, name.size + 1);
    for (size_t i = 0; i < name.size; i++)
        lower[i] = (char)tolower((uint8_t)name.bytes[i]);
    return (fs_text){lower, name.size};
}

/* The row `fox` beside Fox.glb was surely meant for it, and would quietly be a second model. */
static void refuse_near_misses(fs_model_files *files, fs_node *table)
{
    fs_name_map rows_with_files = {0};
    for (size_t i = 0; i < table->count; i++) {
        fs_node *row = &table->children[i];
        fs_text name = lower_cased(files->arena, row->key);
        if (fs_name_map_find(&files->by_name, row->key) &&
            !fs_name_map_find(&rows_with_files, name))
            fs_name_map_add(&rows_with_files, name, row);
    }
    for (size_t i = 0; i < table->count; i++) {
        const fs_node *row = &table->children[i];
        const fs_node *meant =
            fs_name_map_find(&rows_with_files, lower_cased(files->arena, row->key));
        if (!meant || row->kind != FS_NODE_MAP || fs_name_map_find(&files->by_name, row->key))
            continue;
        fs_error error;
        fs_error_set(
            &error,
            "the model \"%.*s\" differs only in case from the file's \"%.*s\"; write them alike",
            FS_QUOTE_ARGS(row->key), FS_QUOTE_ARGS(meant->key));
        fs_problems_add(files->errors, row, NULL, &error);
    }
    fs_name_map_free(&rows_with_files);
}

void fs_model_files_bake(fs_model_files *files, fs_node *document)
{
    fs_node *table = fs_node_find(document, fs_text_of("models"));
    if (!table)
        return;
    refuse_near_misses(files, table);
    for (size_t i = 0; i < table->count; i++) {
        fs_node *row = &table->children[i];
        const model_file *file = fs_name_map_find(&files->by_name, row->key);
        if (file && row->kind == FS_NODE_MAP)
            bake(files, file, row);
    }
}

void fs_model_files_free(fs_model_files *files)
{
    fs_name_map_free(&files->by_name);
}
