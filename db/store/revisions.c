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

static bool find_id(fs_store *store, const fs_revision *revision, int64_t *id, bool *is_edited,
                    fs_error *error)
{
    sqlite3_stmt *query =
        fs_sql_prepare(store, "SELECT id, edited FROM revisions WHERE hash = ?", error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(revision->hash));
    bool ok = sqlite3_step(query) == SQLITE_ROW || fs_sql_fail(store, error);
    *id = sqlite3_column_int64(query, 0);
    *is_edited = sqlite3_column_int(query, 1) != 0;
    sqlite3_finalize(query);
    return ok;
}

/* Runs SQL about a pack's name (?1), a revision's id (?2), a source (?3) and an older id (?4). */
static bool run_with(fs_store *store, const char *sql, const char *name, int64_t id,
                     const char *source, int64_t old_id, fs_error *error)
{
    sqlite3_stmt *statement = fs_sql_prepare(store, sql, error);
    if (!statement)
        return false;
    fs_sql_bind_text(statement, 1, fs_text_of(name));
    sqlite3_bind_int64(statement, 2, id);
    fs_sql_bind_text(statement, 3, fs_text_of(source));
    sqlite3_bind_int64(statement, 4, old_id);
    bool ok = fs_sql_finish(store, statement, error);
    sqlite3_finalize(statement);
    return ok;
}

static bool write_rows(fs_store *store, int64_t id, const fs_rules *rules, fs_error *error)
{
    return fs_rule_tables_write(store, id, rules, error) &&
           run_with(store, "UPDATE revisions SET edited = 0 WHERE id = ?2 AND edited", "", id, "",
                    0, error);
}

static bool put(fs_store *store, const fs_revision *revision, bool mends_rows, int64_t *id,
                fs_error *error)
{
    if (!insert_revision(store, revision, error))
        return false;
    bool is_new = sqlite3_changes(store->db) > 0;
    bool is_edited;
    if (!find_id(store, revision, id, &is_edited, error))
        return false;
    return !(is_new || (mends_rows && is_edited)) ||
           write_rows(store, *id, &revision->rules, error);
}

bool fs_revisions_put(fs_store *store, const fs_revision *revision, fs_error *error)
{
    int64_t id;
    return put(store, revision, false, &id, error);
}

bool fs_revisions_assign(fs_store *store, const fs_pack *pack, const char *source, bool *is_changed,
                         fs_error *error)
{
    int64_t id;
    /* It mends rows that were edited, so that a pack always gets the rules that it gave. */
    if (!put(store, pack->revision, true, &id, error) ||
        !run_with(store,
                  "INSERT INTO history (pack, revision, source) SELECT ?1, ?2, ?3"
                  " WHERE NOT EXISTS (SELECT 1 FROM packs WHERE name = ?1 AND revision = ?2)",
                  pack->name.text, id, source, 0, error))
        return false;
    *is_changed = sqlite3_changes(store->db) > 0;
    return run_with(store, "INSERT OR REPLACE INTO packs (name, revision) VALUES (?1, ?2)",
                    pack->name.text, id, source, 0, error);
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
    bool ok = original ? write_rows(store, id, &original->rules, error)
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
    int64_t id;
    return put(store, revision, false, &id, error) &&
           run_with(store,
                    "INSERT INTO history (pack, revision, source) SELECT name, ?2, ?3 FROM packs "
                    "WHERE revision = ?4",
                    "", id, "edited in SQL", old_id, error) &&
           run_with(store, "UPDATE packs SET revision = ?2 WHERE revision = ?4", "", id, "", old_id,
                    error);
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

bool fs_revisions_keep_edits(fs_store *store, fs_pack *pack)
{
    fs_error ignored;
    sqlite3_stmt *query = fs_sql_prepare(
        store, "SELECT 1 FROM packs JOIN revisions ON id = revision WHERE name = ? AND edited",
        &ignored);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(pack->name.text));
    bool was_edited = sqlite3_step(query) == SQLITE_ROW;
    sqlite3_finalize(query);
    return was_edited && fs_revisions_get(store, pack, &was_edited, &ignored) && was_edited;
}
