#include "store/serving.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "disk/path.h"
#include "store/sql.h"

/* A server that has just been killed may take a moment to go. */
enum { CLAIM_WAIT_MS = 1000 };

bool fs_serving_claim(fs_store *store, fs_error *error)
{
    const char *path =
        fs_string_join(&store->arena, sqlite3_db_filename(store->db, "main"), "-server", "");
    store->claim_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (store->claim_file < 0)
        return fs_file_fail(path, error);
    if (fs_sql_wait_for_lock(store->claim_file, CLAIM_WAIT_MS))
        return true;
    if (errno != EWOULDBLOCK)
        return fs_fail(error, "%s: cannot lock it (%s)", path, strerror(errno));
    return fs_fail(error, "%s: another server is using it; give this one its own --db",
                   store->path);
}

bool fs_serving_begin(fs_store *store, bool exports, fs_error *error)
{
    if (!fs_sql_begin(store, error))
        return false;
    bool ok =
        fs_sql_run_with(store, "UPDATE last_server SET exports = ?", exports, error) &&
        fs_sql_run(store, "UPDATE matches SET damaged = 0 WHERE NOT ended AND damaged", error);
    return fs_sql_end(store, ok, error);
}

bool fs_serving_give_up(fs_store *store, int64_t match_number, fs_error *error)
{
    static const char sql[] = "UPDATE matches SET damaged = 1 WHERE number = ?";
    return fs_sql_begin(store, error) &&
           fs_sql_end(store, fs_sql_run_with(store, sql, match_number, error), error);
}

static bool swap_key(fs_store *store, uint8_t *key, size_t size, fs_error *error)
{
    sqlite3_stmt *insert =
        fs_sql_prepare(store, "INSERT OR IGNORE INTO secrets VALUES ('resume_tokens', ?)", error);
    if (!insert)
        return false;
    fs_sql_bind_bytes(insert, 1, (fs_bytes){key, size});
    bool ok = fs_sql_finish(store, insert, error);
    sqlite3_finalize(insert);

    sqlite3_stmt *query =
        ok ? fs_sql_prepare(store, "SELECT value FROM secrets WHERE name = 'resume_tokens'", error)
           : NULL;
    if (!query)
        return false;
    if (fs_sql_next_row(store, query, &ok, error) && fs_sql_bytes(query, 0).size == size)
        memcpy(key, fs_sql_bytes(query, 0).data, size);
    else if (ok)
        ok = fs_fail(error, "%s: secrets.resume_tokens: expected %zu bytes; delete that row",
                     store->path, size);
    sqlite3_finalize(query);
    return ok;
}

bool fs_serving_token_key(fs_store *store, uint8_t *key, size_t size, fs_error *error)
{
    return fs_sql_begin(store, error) &&
           fs_sql_end(store, swap_key(store, key, size, error), error);
}
