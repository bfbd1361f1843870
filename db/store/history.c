#include "store/history.h"

#include "store/catalog.h"
#include "store/sql.h"
#include "world/world.h"

#define ENTRIES                                                                                    \
    "SELECT pack, revision, hash, h.created_at, source,"                                           \
    " number = (SELECT max(number) FROM history WHERE pack = h.pack), coalesce(restores, number)"  \
    " FROM history AS h JOIN revisions ON id = revision"

enum { POSITION_COLUMN = 6 };

static fs_text cut_to(fs_text text, size_t size)
{
    return (fs_text){text.bytes, text.size < size ? text.size : size};
}

static fs_history_entry entry_in(sqlite3_stmt *row)
{
    return (fs_history_entry){
        .pack = fs_label_of(cut_to(fs_sql_text(row, 0), FS_NAME_BYTES_MAX)),
        .revision = sqlite3_column_int64(row, 1),
        .hash = fs_label_of(cut_to(fs_sql_text(row, 2), FS_NAME_BYTES_MAX)),
        .created_at = fs_label_of(cut_to(fs_sql_text(row, 3), FS_NAME_BYTES_MAX)),
        .source = fs_phrase_of(cut_to(fs_sql_text(row, 4), FS_PATH_BYTES_MAX)),
        .is_current = sqlite3_column_int(row, 5) != 0};
}

bool fs_history_list(fs_store *store, const char *pack, fs_history_visitor *visit, void *context,
                     fs_error *error)
{
    fs_history_entry current;
    if (pack && !fs_history_current(store, pack, &current, error))
        return false;
    sqlite3_stmt *query =
        fs_sql_prepare(store, ENTRIES " WHERE ?1 IN ('', pack) ORDER BY number DESC", error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(pack));
    bool ok = true;
    while (fs_sql_next_row(store, query, &ok, error)) {
        fs_history_entry entry = entry_in(query);
        visit(context, &entry);
    }
    sqlite3_finalize(query);
    return ok;
}

/* The newest entry below `*position`, which becomes that entry's own: for a rollback, that of the
 * entry that it restored. It is 0 if there is none. */
static bool entry_before(fs_store *store, const char *pack, int64_t *position,
                         fs_history_entry *entry, fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(
        store, ENTRIES " WHERE ?1 IN ('', pack) AND number < ?2 ORDER BY number DESC LIMIT 1",
        error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(pack));
    sqlite3_bind_int64(query, 2, *position);
    bool ok = true;
    *position = 0;
    if (fs_sql_next_row(store, query, &ok, error)) {
        *entry = entry_in(query);
        *position = sqlite3_column_int64(query, POSITION_COLUMN);
    }
    sqlite3_finalize(query);
    return ok;
}

static bool find_current(fs_store *store, const char *pack, int64_t *position,
                         fs_history_entry *entry, fs_error *error)
{
    *position = INT64_MAX;
    return entry_before(store, pack, position, entry, error) &&
           (*position > 0 || fs_fail(error, "%s has no pack %s (see `formshift config log`)",
                                     store->path, pack ? pack : "at all"));
}

static bool find_previous(fs_store *store, const char *pack, int64_t *position,
                          fs_history_entry *entry, fs_error *error)
{
    fs_history_entry current;
    return find_current(store, pack, position, &current, error) &&
           entry_before(store, current.pack.text, position, entry, error) &&
           (*position > 0 || fs_fail(error, "%s: the pack %s has no earlier revision", store->path,
                                     current.pack.text));
}

bool fs_history_current(fs_store *store, const char *pack, fs_history_entry *entry, fs_error *error)
{
    int64_t position;
    return find_current(store, pack, &position, entry, error);
}

bool fs_history_previous(fs_store *store, const char *pack, fs_history_entry *entry,
                         fs_error *error)
{
    int64_t position;
    return find_previous(store, pack, &position, entry, error);
}

bool fs_history_load(fs_store *store, const char *reference, fs_revision **revision,
                     fs_error *error)
{
    sqlite3_stmt *query =
        fs_sql_prepare(store,
                       "SELECT encoding, rules_version FROM revisions WHERE id = coalesce("
                       " (SELECT id FROM revisions WHERE CAST(id AS TEXT) = ?1),"
                       " (SELECT revision FROM packs WHERE name = ?1),"
                       " (SELECT min(id) FROM revisions WHERE length(?1) >= 8 AND substr(hash, 1, "
                       "length(?1)) = ?1))",
                       error);
    *revision = NULL;
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(reference));
    bool ok = true;
    bool is_found = fs_sql_next_row(store, query, &ok, error);
    if (is_found && sqlite3_column_int(query, 1) > FS_RULES_VERSION) {
        ok = fs_fail(error, "%s: %s has rules version %d; this program knows up to %d", store->path,
                     reference, sqlite3_column_int(query, 1), FS_RULES_VERSION);
    } else if (is_found) {
        *revision = fs_revision_from_encoding(fs_sql_bytes(query, 0), error);
        ok = *revision || fs_fail_in(error, "%s: revisions.encoding: ", store->path);
    }
    sqlite3_finalize(query);
    return ok;
}

static bool mark_as_restoring(fs_store *store, int64_t position, fs_error *error)
{
    sqlite3_stmt *update = fs_sql_prepare(
        store, "UPDATE history SET restores = ? WHERE number = (SELECT max(number) FROM history)",
        error);
    if (!update)
        return false;
    sqlite3_bind_int64(update, 1, position);
    bool ok = fs_sql_finish(store, update, error);
    sqlite3_finalize(update);
    return ok;
}

static bool check_was_current(fs_store *store, const fs_pack *pack, const char *reference,
                              fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(store, ENTRIES " WHERE pack = ? AND hash = ?", error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, fs_text_of(pack->name.text));
    fs_sql_bind_text(query, 2, fs_text_of(pack->revision->hash));
    bool ok = true;
    bool was_current = fs_sql_next_row(store, query, &ok, error);
    sqlite3_finalize(query);
    return ok && (was_current ||
                  fs_fail(error,
                          "%s: \"%s\" was never a revision of the pack %s; choose the pack with "
                          "--pack (see `formshift config log`)",
                          store->path, reference, pack->name.text));
}

static bool roll_back(fs_store *store, const char *name, const char *reference, fs_error *error)
{
    fs_history_entry entry;
    int64_t position;
    if (!(reference ? find_current : find_previous)(store, name, &position, &entry, error))
        return false;
    fs_pack pack = {.name = entry.pack};
    const char *wanted = reference ? reference : entry.hash.text;
    bool ok =
        fs_history_load(store, wanted, &pack.revision, error) &&
        (pack.revision || fs_fail(error, "%s has no revision \"%s\" (see `formshift config log`)",
                                  store->path, wanted));
    bool is_changed = false;
    ok = ok && check_was_current(store, &pack, wanted, error) &&
         fs_catalog_adopt(store, &pack, "rollback", &is_changed, error) &&
         (reference || !is_changed || mark_as_restoring(store, position, error));
    fs_revision_destroy(pack.revision);
    return ok;
}

bool fs_history_roll_back(fs_store *store, const char *pack, const char *reference, fs_error *error)
{
    return fs_sql_begin(store, error) &&
           fs_sql_end(store, roll_back(store, pack, reference, error), error);
}
