#include "pack/load.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "data/bind.h"

static void summarise(const fs_problems *problems, fs_error *error)
{
    fs_problem_describe(&problems->listed[0], "", error);
    if (problems->count > 1)
        fs_error_append(error, " (and %zu more: see `formshift config check`)",
                        problems->count - 1);
}

/* As it was written, because a link's target may have any name. */
static const char *last_name_in(char *path, char resolved[PATH_MAX])
{
    const char *name = basename(path);
    bool is_relative = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    return is_relative && realpath(path, resolved) ? basename(resolved) : name;
}

/* A folder's name, or a file's without its extension. pack.yaml stands for its folder. */
static bool name_after(const char *source, fs_arena *arena, fs_label *name, fs_error *error)
{
    static const fs_field name_field = {.type = FS_FIELD_LABEL, .required = true};
    char *path = memcpy(fs_arena_alloc(arena, strlen(source) + 1), source, strlen(source) + 1);
    char resolved[PATH_MAX];
    struct stat status;
    fs_text last = fs_text_of(last_name_in(path, resolved));
    if (!fs_pack_is_built_in(source) && stat(source, &status) == 0 && !S_ISDIR(status.st_mode)) {
        const char *dot = strrchr(last.bytes, '.');
        if (dot && dot > last.bytes)
            last.size = (size_t)(dot - last.bytes);
        const char *folder = fs_text_is(last, "pack") ? last_name_in(dirname(path), resolved) : "/";
        if (strcmp(folder, "/") != 0)
            last = fs_text_of(folder);
    }
    return fs_field_set_text(&name_field, name, last, error) ||
           fs_fail_in(error, "%s: as a pack's name, ", source);
}

bool fs_pack_load(const char *source, fs_pack *pack, fs_error *error)
{
    return fs_pack_load_noting(source, pack, NULL, error);
}

bool fs_pack_load_noting(const char *source, fs_pack *pack, fs_buffer *paths, fs_error *error)
{
    fs_arena arena = {0};
    fs_problems problems = {0};
    fs_node document;
    pack->revision = NULL;
    bool was_read = fs_pack_read(source, &arena, &document, paths, &problems, NULL);
    if (problems.count == 0 && name_after(source, &arena, &pack->name, error))
        pack->revision = fs_revision_from_document(&document, error);
    if (was_read && !pack->revision)
        fs_bind_reporting(fs_rules_layout(), &document, &(fs_rules){0}, &arena, &problems);
    if (problems.count > 0)
        summarise(&problems, error);
    fs_problems_free(&problems);
    fs_arena_free(&arena);
    return pack->revision != NULL;
}
