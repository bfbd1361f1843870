#include "pack/load.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/bind.h"
#include "data/repeats.h"
#include "data/unbind.h"
#include "model/folder.h"
#include "pack/built_in.h"
#include "pack/file.h"
#include "pack/merge.h"
#include "pack/new_rows.h"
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
    const char *slash = strrchr(extends->file, '/');
    if (built_in_named(name) || name[0] == '/' || !slash)
        return name;
    fs_text folder = fs_text_copy(arena, (fs_text){extends->file, (size_t)(slash - extends->file)});
    return fs_string_join(arena, folder.bytes, "/", name);
}

static bool is_same_source(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return !built_in_named(a) && !built_in_named(b) && stat(a, &first) == 0 &&
           stat(b, &second) == 0 && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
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

static bool read_whole(loader self, const char *source, fs_node *document, fs_problems *warnings)
{
    fs_model_files models = {.arena = self.arena,
                             .noted_paths = self.paths,
                             .errors = self.problems,
                             .warnings = warnings};
    self.models = &models;
    bool was_read = resolve(&self, &(lineage){.source = source}, NULL, document);
    if (was_read)
        fs_model_files_bake(&models, document);
    fs_model_files_free(&models);
    return was_read;
}

bool fs_pack_read(const char *source, fs_arena *arena, fs_node *document, fs_problems *problems,
                  fs_problems *warnings)
{
    fs_error error;
    loader self = {.arena = arena, .problems = problems, .error = &error};
    return read_whole(self, source, document, warnings);
}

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
    if (!built_in_named(source) && stat(source, &status) == 0 && !S_ISDIR(status.st_mode)) {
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
    loader self = {.arena = &arena, .paths = paths, .problems = &problems, .error = error};
    fs_node document;
    pack->revision = NULL;
    bool was_read = read_whole(self, source, &document, NULL);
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

bool fs_pack_apply_setting(const char *setting, fs_arena *arena, fs_node *document, fs_error *error)
{
    enum { KEY_BYTES_MAX = 512 };
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting || equals - setting > KEY_BYTES_MAX)
        return fs_fail(error,
                       "--set: expected KEY=VALUE, such as forms.wolf.attack.damage=30; got \"%s\"",
                       setting);
    fs_node overlay = {.kind = FS_NODE_MAP, .file = FS_SETTINGS_FILE};
    fs_node *target =
        fs_node_reach(arena, &overlay, (fs_text){setting, (size_t)(equals - setting)});
    fs_text key = target->key;
    fs_text value = fs_text_of(equals + 1);
    target->kind = FS_NODE_TEXT;
    target->text = value;
    /* Anything else is taken as it is, so that "#fff" is no comment. */
    bool is_yaml = value.bytes[0] == '[' || value.bytes[0] == '{' || fs_text_is(value, "null");
    if (is_yaml && !fs_yaml_read((fs_bytes){(const uint8_t *)value.bytes, value.size},
                                 FS_SETTINGS_FILE, arena, target, error))
        return false;
    target->key = key;
    fs_merge_over(arena, document, &overlay);
    return true;
}

static void find_doubt(const fs_node *before, const fs_node *after, fs_settings_doubt *doubt)
{
    fs_problems rows = {0};
    doubt->is_misspelling = fs_new_rows_report(before, after, &rows);
    for (size_t i = 0; i < rows.listed_count; i++)
        fs_error_append(&doubt->words, "%s%s: %s", i ? ", and " : FS_SETTINGS_FILE ": ",
                        rows.listed[i].field, rows.listed[i].message);
    fs_problems_free(&rows);
}

bool fs_pack_apply_settings(fs_pack *pack, const char *const *settings, size_t count,
                            fs_error *error)
{
    fs_settings_doubt ignored;
    return fs_pack_apply_settings_doubting(pack, settings, count, &ignored, error);
}

bool fs_pack_apply_settings_doubting(fs_pack *pack, const char *const *settings, size_t count,
                                     fs_settings_doubt *doubt, fs_error *error)
{
    *doubt = (fs_settings_doubt){0};
    if (count == 0)
        return true;
    fs_arena arena = {0};
    fs_node document =
        fs_unbind(fs_rules_layout(), &pack->revision->rules, FS_WITHOUT_FALLBACKS, &arena);
    bool ok = fs_node_sort(&document, error);
    const fs_node before = document; /* A merge makes new nodes, and leaves these. */
    for (size_t i = 0; ok && i < count; i++)
        ok = fs_pack_apply_setting(settings[i], &arena, &document, error);
    if (ok)
        find_doubt(&before, &document, doubt);
    fs_revision *changed = ok ? fs_revision_from_document(&document, error) : NULL;
    if (!changed && doubt->is_misspelling) {
        fs_error_prepend(error, "%s (", doubt->words.message);
        fs_error_append(error, ")");
    }
    fs_arena_free(&arena);
    if (!changed)
        return false;
    fs_revision_destroy(pack->revision);
    pack->revision = changed;
    return true;
}
