/* The packs that a server offers: all that its database holds. */
#ifndef FS_STORE_CATALOG_H
#define FS_STORE_CATALOG_H

#include "pack/load.h"
#include "pack/settings.h"
#include "store/store.h"

typedef struct fs_catalog_def {
    /* Files and folders are imported. So is a built-in name, if the database lacks it. The first
     * is the default; with none, `arena` is. */
    const char *const *sources;
    size_t source_count;
    /* They change the default pack while this catalog lasts. Its matches keep them for good. */
    const char *const *settings;
    size_t setting_count;
} fs_catalog_def;

typedef struct fs_catalog {
    fs_pack *packs; /* The default comes first. */
    size_t count;
    size_t capacity;
    size_t edited_count; /* Of revisions whose rows had been edited with other tools. */
    fs_error edits;      /* What became of them, for the log. */
    fs_settings_doubt doubt;
} fs_catalog;

/* All or nothing: after an error the database is as it was. Free the catalog either way. */
bool fs_catalog_load(fs_store *store, const fs_catalog_def *def, fs_catalog *catalog,
                     fs_error *error);
void fs_catalog_free(fs_catalog *catalog);

/* Stores one pack, all or nothing. `source` is for the history. */
bool fs_catalog_import(fs_store *store, const fs_pack *pack, const char *source, bool *is_changed,
                       fs_error *error);
/* The same, inside a write transaction. */
bool fs_catalog_adopt(fs_store *store, const fs_pack *pack, const char *source, bool *is_changed,
                      fs_error *error);
/* Gives a new revision of the default pack the def's settings, and stores the result. */
bool fs_catalog_apply_settings(fs_store *store, const fs_catalog_def *def, fs_pack *pack,
                               fs_settings_doubt *doubt, fs_error *error);

#endif
