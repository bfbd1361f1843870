#include "store/sql.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>

enum { LOCK_NAP_MS = 5 };

bool fs_sql_fail(fs_store *store, fs_error *error)
{
    fs_error_set(error, "%s: %s", store->path, sqlite3_errmsg(store->db));
    int code = sqlite3_errcode(store->db);
    int system_error = sqlite3_system_errno(store->db);
    if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system_error != 0)
        fs_error_append(error, " (%s)", strerror(system_error));
    return false;
}

bool fs_sql_run(fs_store *store, const char *sql, fs_error *error)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || fs_sql_fail(store, error);
}

sqlite3_stmt *fs_sql_prepare(fs_store *store, const char *sql, fs_error *error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK)
        fs_sql_fail(store, error);
    return statement;
}

sqlite3_stmt *fs_sql_keep(fs_store *store, sqlite3_stmt **kept, const char *sql, fs_error *error)
{
    if (!*kept)
        *kept = fs_sql_prepare(store, sql, error);
    return *kept;
}

bool fs_sql_next_row(fs_store *store, sqlite3_stmt *statement, bool *ok, fs_error *error)
{
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        *ok = fs_sql_fail(store, error);
    sqlite3_reset(statement);
    return false;
}

bool fs_sql_finish(fs_store *store, sqlite3_stmt *statement, fs_error *error)
{
    bool ok = true;
    while (fs_sql_next_row(store, statement, &ok, error))
        continue;
    return ok;
}

bool fs_sql_run_with(fs_store *store, const char *sql, int64_t number, fs_error *error)
{
    sqlite3_stmt *statement = fs_sql_prepare(store, sql, error);
    if (!statement)
        return false;
    sqlite3_bind_int64(statement, 1, number);
    bool ok = fs_sql_finish(store, statement, error);
    sqlite3_finalize(statement);
    return ok;
}

bool fs_sql_ask(fs_store *store, const char *sql, int64_t *answer, fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(store, sql, error);
    bool ok = query && (sqlite3_step(query) == SQLITE_ROW || fs_sql_fail(store, error));
    *answer = ok ? sqlite3_column_int64(query, 0) : -1;
    sqlite3_finalize(query);
    return ok;
}

void fs_sql_bind_text(sqlite3_stmt *statement, int index, fs_text text)
{
    sqlite3_bind_text64(statement, index, text.bytes ? text.bytes : "", text.size, SQLITE_STATIC,
                        SQLITE_UTF8);
}

void fs_sql_bind_bytes(sqlite3_stmt *statement, int index, fs_bytes bytes)
{
    sqlite3_bind_blob64(statement, index, bytes.data, bytes.size, SQLITE_STATIC);
}

fs_text fs_sql_text(sqlite3_stmt *statement, int column)
{
    const char *bytes = (const char *)sqlite3_column_text(statement, column);
    return (fs_text){bytes ? bytes : "", (size_t)sqlite3_column_bytes(statement, column)};
}

fs_label fs_sql_label(sqlite3_stmt *statement, int column)
{
    fs_text text = fs_sql_text(statement, column);
    if (text.size > FS_NAME_BYTES_MAX)
        text.size = FS_NAME_BYTES_MAX;
    return fs_label_of(text);
}

fs_bytes fs_sql_bytes(sqlite3_stmt *statement, int column)
{
    const uint8_t *data = sqlite3_column_blob(statement, column);
    return (fs_bytes){data, (size_t)sqlite3_column_bytes(statement, column)};
}

bool fs_sql_wait_for_lock(int file, int wait_ms)
{
    for (int waited_ms = 0; flock(file, LOCK_EX | LOCK_NB) != 0; waited_ms += LOCK_NAP_MS) {
        if (errno != EINTR && (errno != EWOULDBLOCK || waited_ms >= wait_ms))
            return false;
        sqlite3_sleep(LOCK_NAP_MS);
    }
    return true;
}

bool fs_sql_lock(fs_store *store, fs_error *error)
{
    if (fs_sql_wait_for_lock(store->lock_file, FS_SQL_WAIT_MS))
        return true;
    if (errno != EWOULDBLOCK)
        return fs_fail(error, "%s: cannot lock it (%s)", store->path, strerror(errno));
    return fs_fail(error, "%s: another process has been writing to it for %d s", store->path,
                   FS_SQL_WAIT_MS / 1000);
}

void fs_sql_unlock(fs_store *store)
{
    flock(store->lock_file, LOCK_UN);
}

void fs_sql_give_way(void)
{
    sqlite3_sleep(2 * LOCK_NAP_MS);
}

bool fs_sql_begin(fs_store *store, fs_error *error)
{
    if (!fs_sql_lock(store, error))
        return false;
    if (fs_sql_run(store, "BEGIN IMMEDIATE", error))
        return true;
    fs_sql_unlock(store);
    return false;
}

bool fs_sql_end(fs_store *store, bool ok, fs_error *error)
{
    ok = ok && fs_sql_run(store, "COMMIT", error);
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    fs_sql_unlock(store);
    return ok;
}
