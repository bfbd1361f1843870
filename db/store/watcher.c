#include "store/watcher.h"

#include <stdlib.h>

#include "base/name_map.h"
#include "pack/load.h"
#include "pack/watched_source.h"
#include "store/history.h"
#include "store/sql.h"

enum { LOOK_EVERY_MS = 100 };

typedef struct seen_pack {
    fs_label name;
    fs_label hash;
} seen_pack;

struct fs_watcher {
    fs_watcher_def def;
    fs_worker worker;
    atomic_bool is_stopping;
    /* One pack at a time is handed over: the thread fills `found` only while this is false. */
    atomic_bool has_found;
    fs_pack found;

    /* The thread's own. */
    fs_store *store;
    /* Kept, since preparing them costs more than running them. NULL until used. */
    sqlite3_stmt *version_query;
    sqlite3_stmt *packs_query;
    fs_watched_source *sources;
    size_t source_count;
    fs_name_map seen;
    fs_arena arena;
    int64_t data_version; /* As of the last look that left nothing to hand over. */
    fs_error last_complaint;
};

/* A fault that lasts is told once. */
static void complain(fs_watcher *self, fs_error *error)
{
    fs_error_prepend(error, "the rules stay as they were: ");
    if (strcmp(error->message, self->last_complaint.message) != 0)
        self->def.tell(FS_NEWS_BAD, "pack_refused", error->message);
    self->last_complaint = *error;
}

static void import_if_saved(fs_watcher *self, fs_watched_source *source)
{
    if (!fs_watched_source_is_due(source))
        return;
    fs_pack pack;
    fs_error error;
    bool is_changed;
    self->last_complaint.message[0] = '\0';
    if (!fs_watched_source_load(source, &pack, &error) ||
        !fs_catalog_import(self->store, &pack, source->name, &is_changed, &error))
        complain(self, &error);
    fs_revision_destroy(pack.revision);
    /* This connection's own writes do not change its data_version. */
    self->data_version = -1;
}

static seen_pack *remember(fs_watcher *self, fs_label name)
{
    seen_pack *seen = fs_name_map_find(&self->seen, fs_text_of(name.text));
    if (!seen) {
        seen = fs_arena_alloc(&self->arena, sizeof *seen);
        seen->name = name;
        fs_name_map_add(&self->seen, fs_text_of(seen->name.text), seen);
    }
    return seen;
}

/* Leaves `changed` NULL if every pack is as it was last seen. */
static bool find_change(fs_watcher *self, const seen_pack **changed, fs_error *error)
{
    sqlite3_stmt *query =
        fs_sql_keep(self->store, &self->packs_query,
                    "SELECT name, hash FROM packs JOIN revisions ON id = revision", error);
    bool ok = query != NULL;
    *changed = NULL;
    while (ok && !*changed && fs_sql_next_row(self->store, query, &ok, error)) {
        fs_text name = fs_sql_text(query, 0);
        fs_text hash = fs_sql_text(query, 1);
        if (name.size > FS_NAME_BYTES_MAX || !fs_text_is_clean(name) ||
            hash.size != FS_REVISION_HASH_CHARS)
            continue;
        seen_pack *seen = remember(self, fs_label_of(name));
        if (!fs_text_is(hash, seen->hash.text)) {
            seen->hash = fs_label_of(hash);
            *changed = seen;
        }
    }
    sqlite3_reset(query);
    return ok;
}

static bool hand_over(fs_watcher *self, const seen_pack *changed, fs_error *error)
{
    fs_pack pack = {.name = changed->name};
    if (!fs_history_load(self->store, changed->hash.text, &pack.revision, error) || !pack.revision)
        return pack.revision || fs_fail_in(error, "the pack %s: ", pack.name.text);
    bool is_default = strcmp(pack.name.text, self->def.catalog->packs[0].name.text) == 0;
    fs_settings_doubt doubt = {0};
    if (is_default &&
        !fs_catalog_apply_settings(self->store, self->def.flags, &pack, &doubt, error)) {
        fs_revision_destroy(pack.revision);
        return false;
    }
    if (doubt.words.message[0])
        self->def.tell(FS_NEWS_DOUBTFUL, "pack_doubtful", doubt.words.message);
    self->found = pack;
    self->has_found = true;
    return true;
}

static bool read_data_version(fs_watcher *self, int64_t *version, fs_error *error)
{
    sqlite3_stmt *query =
        fs_sql_keep(self->store, &self->version_query, "PRAGMA data_version", error);
    bool ok = query && (sqlite3_step(query) == SQLITE_ROW || fs_sql_fail(self->store, error));
    *version = ok ? sqlite3_column_int64(query, 0) : -1;
    sqlite3_reset(query);
    return ok;
}

static bool look_in_database(fs_watcher *self, fs_error *error)
{
    int64_t version;
    const seen_pack *changed;
    if (self->has_found)
        return true;
    if (!read_data_version(self, &version, error))
        return false;
    if (version == self->data_version)
        return true;
    if (!find_change(self, &changed, error))
        return false;
    if (changed)
        return hand_over(self, changed, error);
    self->data_version = version;
    return true;
}

static void watch_until_stopped(void *argument)
{
    fs_watcher *self = argument;
    while (!self->is_stopping) {
        fs_error error = {{0}};
        for (size_t i = 0; i < self->source_count; i++)
            import_if_saved(self, &self->sources[i]);
        if (!look_in_database(self, &error))
            complain(self, &error);
        fs_worker_nap(LOOK_EVERY_MS);
    }
    sqlite3_finalize(self->version_query);
    sqlite3_finalize(self->packs_query);
    fs_store_close(self->store);
}

fs_watcher *fs_watcher_start(const fs_watcher_def *def, fs_error *error)
{
    fs_store *store = fs_store_open(def->database, FS_STORE_WRITE, error);
    if (!store)
        return NULL;
    fs_watcher *self = fs_alloc(sizeof *self);
    self->def = *def;
    self->store = store;
    self->data_version = -1;
    for (const fs_pack *pack = def->catalog->packs;
         pack < def->catalog->packs + def->catalog->count; pack++)
        remember(self, pack->name)->hash = fs_label_of(fs_text_of(pack->revision->hash));
    self->sources = fs_arena_alloc(&self->arena, def->flags->source_count * sizeof *self->sources);
    for (size_t i = 0; def->watches_files && i < def->flags->source_count; i++)
        if (fs_pack_is_path(def->flags->sources[i]))
            self->sources[self->source_count++] =
                (fs_watched_source){.name = def->flags->sources[i]};
    fs_worker_start(&self->worker, watch_until_stopped, self);
    return self;
}

void fs_watcher_dismiss(fs_watcher *self)
{
    self->is_stopping = true;
}

fs_ending fs_watcher_stop(fs_watcher *self, int32_t patience_ms, fs_error *error)
{
    fs_watcher_dismiss(self);
    if (!fs_worker_join(&self->worker, patience_ms)) {
        fs_error_set(error, "a look for new rules has not ended");
        return FS_ENDING_STUCK;
    }
    if (self->has_found)
        fs_revision_destroy(self->found.revision);
    for (size_t i = 0; i < self->source_count; i++)
        fs_buffer_free(&self->sources[i].paths);
    fs_name_map_free(&self->seen);
    fs_arena_free(&self->arena);
    free(self);
    return FS_ENDING_CLEAN;
}

bool fs_watcher_take(fs_watcher *self, fs_pack *pack)
{
    if (!self->has_found)
        return false;
    *pack = self->found;
    self->has_found = false;
    return true;
}
