#include "pack/source.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/repeats.h"
#include "disk/path.h"
#include "pack/built_in.h"
#include "pack/merge.h"
#include "pack/model_folder.h"
#include "pack/sound_reader.h"
#include "pack/strays.h"
#include "pack/table_reader.h"
#include "pack/yaml_reader.h"

enum { EXTENDS_DEPTH_MAX = 16 };

typedef struct loader {
    fs_arena *arena;
    fs_buffer *paths; /* May be NULL. */
    fs_model_files *models;
    fs_problems *problems;
    fs_error *error; /* The problem being put into words. */
} loader;

/* A source that is being read, and the one that extends it. */
typedef struct lineage {
    const struct lineage *heir;
    const char *source;
    int depth;
} lineage;

static bool give_up_on(const loader *self, const char *path)
{
    fs_problems_add_unread(self->problems, path, self->error);
    return false;
}

static const fs_built_in_pack *built_in_named(const char *name)
{
    for (const fs_built_in_pack *pack = fs_built_in_packs; pack->name; pack++)
        if (strcmp(pack->name, name) == 0)
            return pack;
    return NULL;
}

bool fs_pack_is_built_in(const char *name)
{
    return built_in_named(name) != NULL;
}

static bool read_file(const loader *self, const char *path, fs_node *document)
{
    fs_arena *arena = self->arena;
    fs_error *error = self->error;
    if (fs_is_sound_file(path))
        return fs_sound_read_file(path, arena, document, error);
    if (fs_is_table_file(path))
        return fs_table_read_file(path, arena, document, self->problems, error);
    if (!fs_yaml_read_file(path, arena, document, error))
        return false;
    if (document->kind == FS_NODE_MAP)
        return true;
    fs_error_set(error, "expected a map of a pack's tables, such as `forms`");
    return fs_node_blame(document, error);
}

/* False only if the file cannot be opened. A faulty one counts as empty. */
static bool read_part(const loader *self, const char *path, fs_node *document)
{
    if (read_file(self, path, document)) {
        fs_repeats_settle(document, self->arena, self->problems);
        return true;
    }
    give_up_on(self, path);
    *document = (fs_node){.kind = FS_NODE_MAP, .file = path, .line = 1};
    return access(path, R_OK) == 0;
}

/* Excel keeps a lock file, ~$skills.csv, beside one that is open. */
static int is_pack_file(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' && name[0] != '~' &&
           (fs_file_has_extension(name, "yaml") || fs_file_has_extension(name, "yml") ||
            fs_file_has_extension(name, "json") || fs_is_sound_file(name) ||
            fs_is_table_file(name));
}

static bool read_folder(const loader *self, const char *folder, fs_node *document)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_pack_file, alphasort);
    if (count <= 0) {
        fs_error_set(self->error, "%s",
                     count ? strerror(errno) : "expected a .yaml, .json, .csv or .tsv file in it");
        free(entries);
        return give_up_on(self, folder);
    }
    *document = (fs_node){.kind = FS_NODE_MAP};
    for (int i = 0; i < count; i++) {
        fs_node part;
        const char *path = fs_file_path_in(self->arena, folder, entries[i]->d_name);
        fs_file_note_path(self->paths, path);
        read_part(self, path, &part);
        fs_merge_beside(self->arena, document, &part, self->problems);
        free(entries[i]);
    }
    free(entries);
    fs_model_files_find(self->models, folder, document);
    if (!self->problems->is_document_partial)
        fs_strays_report(folder, document, self->arena, self->problems);
    return true;
}

static void blame_extends(const loader *self, const fs_node *extends)
{
    fs_problems_add(self->problems, extends, &(fs_path){.key = extends->key}, self->error);
    self->problems->is_document_partial = true;
}

/* `cited_by` is the `extends` that names the source, or NULL. */
static bool read_source(const loader *self, const char *source, const fs_node *cited_by,
                        fs_node *document)
{
    fs_error *error = self->error;
    const fs_built_in_pack *built_in = built_in_named(source);
    if (built_in)
        return fs_yaml_read(built_in->yaml, built_in->name, self->arena, document, error) ||
               give_up_on(self, source);
    fs_file_note_path(self->paths, source);
    struct stat status;
    if (stat(source, &status) == 0)
        return S_ISDIR(status.st_mode) ? read_folder(self, source, document)
                                       : read_part(self, source, document);
    fs_error_set(error,
                 "no pack \"%s\" (%s); expected a file, a folder or a built-in pack:", source,
                 strerror(errno));
    for (built_in = fs_built_in_packs; built_in->name; built_in++)
        fs_error_append(error, " %s", built_in->name);
    if (!cited_by)
        return give_up_on(self, "");
    blame_extends(self, cited_by);
    return false;
}

/* A path in `extends` is relative to the file that holds it. */
static const char *source_cited_by(const fs_node *extends, fs_arena *arena)
{
    const char *name = extends->text.bytes;
    if (built_in_named(name) || name[0] == '/')
        return name;
    return fs_string_join(arena, fs_file_folder(arena, extends->file), name, "");
}

static bool is_same_source(const char *a, const char *b)
{
    return !built_in_named(a) && !built_in_named(b) && fs_file_is_same(a, b);
}

/* If `base` is among those being read, appends them from it on. */
static bool append_cycle(const lineage *from, const char *base, fs_error *error)
{
    if (!from || !(is_same_source(from->source, base) || append_cycle(from->heir, base, error)))
        return false;
    fs_error_append(error, "%s -> ", from->source);
    return true;
}

/* NULL if `extends` cannot be followed. */
static const char *base_of(const loader *self, const lineage *at, const fs_node *extends)
{
    if (extends->kind != FS_NODE_TEXT || extends->text.size == 0) {
        fs_error_set(self->error, "expected a built-in pack's name, a file or a folder");
    } else {
        const char *base = source_cited_by(extends, self->arena);
        fs_error_set(self->error, "this forms a cycle: ");
        if (append_cycle(at, base, self->error))
            fs_error_append(self->error, "%s", base);
        else if (at->depth == EXTENDS_DEPTH_MAX)
            fs_error_set(self->error, "this is more than %d deep", EXTENDS_DEPTH_MAX);
        else
            return base;
    }
    blame_extends(self, extends);
    return NULL;
}

static bool resolve(const loader *self, const lineage *at, const fs_node *cited_by,
                    fs_node *document)
{
    if (!read_source(self, at->source, cited_by, document))
        return false;
    fs_node *found = fs_node_find(document, fs_text_of("extends"));
    if (!found)
        return true;
    fs_node extends = *found;
    fs_node_remove(document, found);
    lineage base = {at, base_of(self, at, &extends), at->depth + 1};
    fs_node inherited;
    if (base.source && resolve(self, &base, &extends, &inherited)) {
        fs_merge_over(self->arena, &inherited, document);
        *document = inherited;
    }
    return true;
}

bool fs_pack_read(const char *source, fs_arena *arena, fs_node *document, fs_buffer *paths,
                  fs_problems *problems, fs_problems *warnings)
{
    fs_error error;
    fs_model_files models = {
        .arena = arena, .noted_paths = paths, .errors = problems, .warnings = warnings};
    const loader self = {arena, paths, &models, problems, &error};
    bool was_read = resolve(&self, &(lineage){.source = source}, NULL, document);
    if (was_read)
        fs_model_files_bake(&models, document);
    fs_model_files_free(&models);
    return was_read;
}
