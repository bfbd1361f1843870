#include "store/pruning.h"

#include "store/sql.h"

/* Gives an fs_match_hold. */
#define HOLD                                                                                       \
    "CASE WHEN NOT (ended OR damaged) THEN 1"                                                      \
    " WHEN NOT exported AND (SELECT exports FROM last_server) THEN 2 ELSE 0 END"
#define SELECT_PRUNABLE "SELECT number, id, room, written_at, ticks, " HOLD " FROM matches"

enum { SWEEP_RECORDS_MAX = 256 };

static bool fill(fs_store *store, sqlite3_stmt *query, fs_pruning_batch *batch, fs_error *error)
{
    bool ok = query != NULL;
    batch->count = 0;
    while (ok && batch->count < FS_PRUNING_BATCH_MAX && fs_sql_next_row(store, query, &ok, error))
        batch->matches[batch->count++] = (fs_prunable){
            .number = sqlite3_column_int64(query, 0),
            .id = fs_sql_label(query, 1),
            .room = fs_sql_label(query, 2),
            .written_at = fs_sql_label(query, 3),
            .ticks = sqlite3_column_int(query, 4),
            .hold = (fs_match_hold)sqlite3_column_int(query, 5),
        };
    sqlite3_finalize(query);
    if (!ok)
        batch->count = 0;
    return ok;
}

bool fs_pruning_find_old(fs_store *store, int32_t keep_days, fs_pruning_batch *batch,
                         fs_error *error)
{
    fs_prunable last = batch->count > 0 ? batch->matches[batch->count - 1] : (fs_prunable){0};
    sqlite3_stmt *query = fs_sql_prepare(
        store,
        SELECT_PRUNABLE " WHERE (ended OR damaged) AND (written_at, number) > (?1, ?2)"
                        " AND written_at <= strftime('%Y-%m-%dT%H:%M:%SZ', 'now', -?3 || ' days')"
                        " ORDER BY written_at, number",
        error);
    if (query) {
        fs_sql_bind_text(query, 1, fs_text_of(last.written_at.text));
        sqlite3_bind_int64(query, 2, last.number);
        sqlite3_bind_int(query, 3, keep_days);
    }
    return fill(store, query, batch, error);
}

bool fs_pruning_find_id(fs_store *store, const char *id_prefix, fs_pruning_batch *batch,
                        fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(
        store, SELECT_PRUNABLE " WHERE substr(id, 1, length(?1)) = ?1 LIMIT 1", error);
    if (query)
        fs_sql_bind_text(query, 1, fs_text_of(id_prefix));
    return fill(store, query, batch, error);
}

/* The hold is asked again under the lock, because a server may have started since. */
static bool remove_unless_held(fs_store *store, sqlite3_stmt *hold, fs_prunable *match,
                               fs_error *error)
{
    bool ok = true;
    sqlite3_bind_int64(hold, 1, match->number);
    if (!fs_sql_next_row(store, hold, &ok, error))
        return ok;
    match->hold = (fs_match_hold)sqlite3_column_int(hold, 0);
    sqlite3_reset(hold);
    return match->hold != FS_HOLD_NONE ||
           (fs_sql_run_with(store, "DELETE FROM matches WHERE number = ?", match->number, error) &&
            fs_sql_run_with(store, "INSERT INTO removed_matches VALUES (?)", match->number, error));
}

bool fs_pruning_remove(fs_store *store, fs_pruning_batch *batch, fs_error *error)
{
    size_t first = 0;
    while (first < batch->count && batch->matches[first].hold != FS_HOLD_NONE)
        first++;
    if (first == batch->count)
        return true;
    if (!fs_sql_begin(store, error))
        return false;
    sqlite3_stmt *hold =
        fs_sql_prepare(store, "SELECT " HOLD " FROM matches WHERE number = ?", error);
    bool ok = hold != NULL;
    for (size_t i = first; ok && i < batch->count; i++)
        ok = remove_unless_held(store, hold, &batch->matches[i], error);
    sqlite3_finalize(hold);
    ok = fs_sql_end(store, ok, error);
    fs_sql_give_way();
    return ok;
}

static bool delete_some_records(fs_store *store, fs_error *error)
{
    return fs_sql_run_with(store,
                           "DELETE FROM records WHERE rowid IN (SELECT records.rowid FROM"
                           " removed_matches CROSS JOIN records ON match_number = number LIMIT ?)",
                           SWEEP_RECORDS_MAX, error) &&
           fs_sql_run_with(store,
                           "DELETE FROM removed_matches"
                           " WHERE number IN (SELECT number FROM removed_matches LIMIT ?)"
                           " AND NOT EXISTS (SELECT 1 FROM records WHERE match_number = number)",
                           SWEEP_RECORDS_MAX, error);
}

/* Only a checkpoint cuts the file, and an idle server would not come to one. */
static bool checkpoint(fs_store *store, fs_error *error)
{
    if (!fs_sql_lock(store, error))
        return false;
    bool ok = fs_sql_run(store, "PRAGMA wal_checkpoint(PASSIVE)", error);
    fs_sql_unlock(store);
    return ok;
}

bool fs_pruning_sweep(fs_store *store, bool *is_done, fs_error *error)
{
    /* Free pages cannot be given back if a user has turned auto_vacuum off. */
    static const char spare_pages_sql[] = "SELECT freelist_count * (auto_vacuum = 2)"
                                          " FROM pragma_freelist_count, pragma_auto_vacuum";
    int64_t has_removed;
    int64_t spare_pages;
    if (!fs_sql_ask(store, "SELECT EXISTS (SELECT 1 FROM removed_matches)", &has_removed, error) ||
        !fs_sql_ask(store, spare_pages_sql, &spare_pages, error))
        return false;
    *is_done = !has_removed && spare_pages == 0;
    if (*is_done)
        return true;
    if (!fs_sql_begin(store, error))
        return false;
    bool ok = has_removed ? delete_some_records(store, error)
                          : fs_sql_run(store, "PRAGMA incremental_vacuum(128)", error);
    ok = fs_sql_end(store, ok, error) && (has_removed || checkpoint(store, error));
    fs_sql_give_way();
    return ok;
}
