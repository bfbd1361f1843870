#include "store/catalog.h"

#include <stdlib.h>

#include "pack/built_in.h"
#include "pack/settings.h"
#include "pack/watched_source.h"
#include "store/revisions.h"
#include "store/sql.h"

static fs_pack *find(const fs_catalog *catalog, fs_text name)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (fs_text_is(name, catalog->packs[i].name.text))
            return &catalog->packs[i];
    return NULL;
}

static fs_pack *add(fs_catalog *catalog, fs_text name)
{
    catalog->packs =
        fs_grow(catalog->packs, &catalog->capacity, catalog->count + 1, sizeof(fs_pack));
    fs_pack *pack = &catalog->packs[catalog->count++];
    *pack = (fs_pack){.name = fs_label_of(name)};
    return pack;
}

/* Adds the names of the stored packs that the catalog lacks. */
static bool list_stored(fs_store *store, fs_catalog *catalog, fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(store, "SELECT name FROM packs ORDER BY name", error);
    bool ok = query != NULL;
    while (ok && fs_sql_next_row(store, query, &ok, error)) {
        fs_text name = fs_sql_text(query, 0);
        if (name.size > FS_NAME_BYTES_MAX || !fs_text_is_clean(name))
            ok = fs_fail(error, "%s: packs.name: \"%.*s\" is no name", store->path,
                         FS_QUOTE_ARGS(name));
        else if (!find(catalog, name))
            add(catalog, name);
    }
    sqlite3_finalize(query);
    return ok;
}

/* Imports the source unless it is just the name of a stored pack, and gives the pack's name. */
static bool import(fs_store *store, const fs_catalog *stored, const char *source, fs_label *name,
                   fs_error *error)
{
    const fs_pack *same_name = find(stored, fs_text_of(source));
    if (same_name && !fs_pack_is_path(source)) {
        *name = same_name->name;
        return true;
    }
    fs_pack pack;
    if (!fs_pack_load(source, &pack, error))
        return false;
    *name = pack.name;
    bool is_changed;
    bool ok = fs_revisions_assign(store, &pack, source, &is_changed, error);
    fs_revision_destroy(pack.revision);
    return ok;
}

static void keep_edits(fs_store *store, fs_catalog *stored, fs_catalog *catalog)
{
    for (size_t i = 0; i < stored->count; i++) {
        fs_pack *pack = &stored->packs[i];
        if (fs_revisions_keep_edits(store, pack))
            fs_error_append(&catalog->edits,
                            "%sthe rows of the pack %s were edited, and are now the revision %.12s",
                            catalog->edited_count++ ? "; " : "", pack->name.text,
                            pack->revision->hash);
    }
}

static bool import_all(fs_store *store, const fs_catalog_def *def, fs_catalog *catalog,
                       fs_error *error)
{
    fs_catalog stored = {0};
    fs_label name;
    bool ok = list_stored(store, &stored, error);
    if (ok)
        keep_edits(store, &stored, catalog);
    ok = ok && import(store, &stored, FS_DEFAULT_PACK, &name, error);
    if (ok && def->source_count == 0)
        add(catalog, fs_text_of(name.text));
    for (size_t i = 0; ok && i < def->source_count; i++) {
        ok = import(store, &stored, def->sources[i], &name, error);
        if (ok && find(catalog, fs_text_of(name.text)))
            ok = fs_fail(error, "%s: two of the packs are named %s", def->sources[i], name.text);
        if (ok)
            add(catalog, fs_text_of(name.text));
    }
    fs_catalog_free(&stored);
    return ok;
}

static bool load(fs_store *store, const fs_catalog_def *def, fs_catalog *catalog, fs_error *error)
{
    if (!import_all(store, def, catalog, error) || !list_stored(store, catalog, error))
        return false;
    for (size_t i = 0; i < catalog->count; i++) {
        fs_pack *pack = &catalog->packs[i];
        bool was_edited;
        if (!fs_revisions_get(store, pack, &was_edited, error))
            return false;
        if (!pack->revision)
            return fs_fail(error, "%s: the pack %s has lost its revision", store->path,
                           pack->name.text);
    }
    return fs_pack_apply_settings(&catalog->packs[0], def->settings, def->setting_count,
                                  &catalog->doubt, error) &&
           fs_revisions_put(store, catalog->packs[0].revision, error);
}

bool fs_catalog_load(fs_store *store, const fs_catalog_def *def, fs_catalog *catalog,
                     fs_error *error)
{
    *catalog = (fs_catalog){0};
    return fs_sql_begin(store, error) && fs_sql_end(store, load(store, def, catalog, error), error);
}

bool fs_catalog_adopt(fs_store *store, const fs_pack *pack, const char *source, bool *is_changed,
                      fs_error *error)
{
    fs_pack stored = {.name = pack->name};
    fs_revisions_keep_edits(store, &stored);
    fs_revision_destroy(stored.revision);
    return fs_revisions_assign(store, pack, source, is_changed, error);
}

bool fs_catalog_import(fs_store *store, const fs_pack *pack, const char *source, bool *is_changed,
                       fs_error *error)
{
    if (!fs_sql_begin(store, error))
        return false;
    fs_catalog stored = {0};
    fs_label name;
    bool ok = list_stored(store, &stored, error) &&
              import(store, &stored, FS_DEFAULT_PACK, &name, error) &&
              fs_catalog_adopt(store, pack, source, is_changed, error);
    fs_catalog_free(&stored);
    return fs_sql_end(store, ok, error);
}

bool fs_catalog_apply_settings(fs_store *store, const fs_catalog_def *def, fs_pack *pack,
                               fs_settings_doubt *doubt, fs_error *error)
{
    if (!fs_pack_apply_settings(pack, def->settings, def->setting_count, doubt, error))
        return false;
    return def->setting_count == 0 ||
           (fs_sql_begin(store, error) &&
            fs_sql_end(store, fs_revisions_put(store, pack->revision, error), error));
}

void fs_catalog_free(fs_catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++)
        fs_revision_destroy(catalog->packs[i].revision);
    free(catalog->packs);
    *catalog = (fs_catalog){0};
}
