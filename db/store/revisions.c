#include "store/revisions.h"

#include "store/rule_tables.h"
#include "store/sql.h"
#include "world/world.h"

static bool insert_revision(fs_store *store, const fs_revision *revision, fs_error *error)
{
    sqlite3_stmt *insert = fs_sql_prepare(
        store, "INSERT OR IGNORE INTO revisions (hash, rules_version, encoding) VALUES (?, ?, ?)",
        error);
    if (!insert)
        return false;
    fs_sql_bind_text(insert, 1, fs_text_of(revision->hash));
    sqlite3_bind_int(insert, 2, FS_RULES_VERSION);
    fs_sql_bind_bytes(insert, 3, fs_buffer_bytes(&revision->encoding));
    bool ok = fs_sql_finish(store, insert, error);
    sqlite3_finalize(insert);
    return ok;
}

static bool find_id(fs_store *store, const fs_revision *revision, int64_t *id, fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(store, "SELECT id FROM revisions WHERE hash = ?", error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(revision->hash));
    bool ok = sqlite3_step(query) == SQLITE_ROW || fs_sql_fail(store, error);
    *id = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    return ok;
}

static bool name_revision(fs_store *store, int64_t id, const char *pack_name, fs_error *error)
{
    sqlite3_stmt *insert =
        fs_sql_prepare(store, "INSERT OR REPLACE INTO packs (name, revision) VALUES (?, ?)", error);
    if (!insert)
        return false;
    fs_sql_bind_text(insert, 1, fs_text_of(pack_name));
    sqlite3_bind_int64(insert, 2, id);
    bool ok = fs_sql_finish(store, insert, error);
    sqlite3_finalize(insert);
    return ok;
}

bool fs_revisions_put(fs_store *store, const fs_revision *revision, const char *pack_name,
                      fs_error *error)
{
    int64_t id;
    if (!insert_revision(store, revision, error))
        return false;
    bool is_new = sqlite3_changes(store->db) > 0;
    if (!find_id(store, revision, &id, error))
        return false;
    /* An import also mends rows that were edited, so a pack always gets the rules that it gave. */
    if ((is_new || pack_name) && !fs_rule_tables_write(store, id, &revision->rules, error))
        return false;
    return !pack_name || name_revision(store, id, pack_name, error);
}

static fs_revision *revision_from_rows(fs_store *store, int64_t id, fs_error *error)
{
    fs_arena arena = {0};
    fs_node document;
    fs_revision *revision = NULL;
    if (fs_rule_tables_read(store, id, &arena, &document, error))
        revision = fs_revision_from_document(&document, error);
    fs_arena_free(&arena);
    return revision;
}

static bool restore_rows(fs_store *store, int64_t id, fs_bytes encoding, fs_error *error)
{
    fs_revision *original = fs_revision_from_encoding(encoding, error);
    bool ok = original ? fs_rule_tables_write(store, id, &original->rules, error)
                       : fs_fail_in(error, "%s: revisions.encoding: ", store->path);
    fs_revision_destroy(original);
    return ok;
}

/* `row` is the revision's id, hash, rules version and encoding. */
static bool load_revision(fs_store *store, sqlite3_stmt *row, fs_pack *pack, bool *was_edited,
                          fs_error *error)
{
    int64_t id = sqlite3_column_int64(row, 0);
    if (sqlite3_column_int(row, 2) > FS_RULES_VERSION)
        return fs_fail(error, "%s: the pack %s has rules version %d; this program knows up to %d",
                       store->path, pack->name.text, sqlite3_column_int(row, 2), FS_RULES_VERSION);
    pack->revision = revision_from_rows(store, id, error);
    if (!pack->revision) {
        fs_error_append(error, " (in the pack %s, revision %lld)", pack->name.text, (long long)id);
        return false;
    }
    *was_edited = !fs_text_is(fs_sql_text(row, 1), pack->revision->hash);
    return !*was_edited || restore_rows(store, id, fs_sql_bytes(row, 3), error);
}

static bool move_packs(fs_store *store, int64_t old_id, const fs_revision *revision,
                       fs_error *error)
{
    int64_t new_id;
    if (!fs_revisions_put(store, revision, NULL, error) ||
        !find_id(store, revision, &new_id, error))
        return false;
    sqlite3_stmt *update =
        fs_sql_prepare(store, "UPDATE packs SET revision = ? WHERE revision = ?", error);
    if (!update)
        return false;
    sqlite3_bind_int64(update, 1, new_id);
    sqlite3_bind_int64(update, 2, old_id);
    bool ok = fs_sql_finish(store, update, error);
    sqlite3_finalize(update);
    return ok;
}

bool fs_revisions_get(fs_store *store, fs_pack *pack, bool *was_edited, fs_error *error)
{
    pack->revision = NULL;
    *was_edited = false;
    sqlite3_stmt *query = fs_sql_prepare(store,
                                         "SELECT id, hash, rules_version, encoding FROM packs"
                                         " JOIN revisions ON id = revision WHERE name = ?",
                                         error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(pack->name.text));
    bool ok = true;
    int64_t id = 0;
    if (fs_sql_next_row(store, query, &ok, error)) {
        id = sqlite3_column_int64(query, 0);
        ok = load_revision(store, query, pack, was_edited, error);
    }
    sqlite3_finalize(query);
    return ok && (!*was_edited || move_packs(store, id, pack->revision, error));
}
