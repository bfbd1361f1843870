#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/files.h"
#include "store/rule_tables.h"
#include "store/sql.h"

enum { APPLICATION_ID = 0x46534846 }; /* "FSHF" */

/* Entry n takes a database from version n to n + 1. The rule tables follow rules.def instead. */
static const char *const migrations[FS_STORE_VERSION] = {
    "CREATE TABLE revisions (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  hash TEXT NOT NULL UNIQUE,\n"
    "  rules_version INTEGER NOT NULL,\n"
    "  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),\n"
    "  edited INTEGER NOT NULL DEFAULT 0,\n"
    "  encoding BLOB NOT NULL);\n"
    "CREATE TABLE packs (\n"
    "  name TEXT PRIMARY KEY NOT NULL,\n"
    "  revision INTEGER NOT NULL REFERENCES revisions);\n"
    "CREATE TABLE history (\n"
    "  number INTEGER PRIMARY KEY,\n"
    "  pack TEXT NOT NULL,\n"
    "  revision INTEGER NOT NULL REFERENCES revisions,\n"
    "  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),\n"
    "  source TEXT NOT NULL,\n"
    "  restores INTEGER REFERENCES history);\n"
    "CREATE INDEX history_of_pack ON history (pack, number);\n"
    /* A removed match's records may outlast it, so its number must never come again. */
    "CREATE TABLE matches (\n"
    "  number INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  id TEXT NOT NULL UNIQUE,\n"
    "  room TEXT NOT NULL,\n"
    "  pack TEXT NOT NULL,\n"
    "  map TEXT NOT NULL,\n"
    "  revision_hash TEXT NOT NULL,\n"
    "  started_at TEXT NOT NULL,\n"
    "  written_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),\n"
    "  tick_hz INTEGER NOT NULL,\n"
    "  ticks INTEGER NOT NULL DEFAULT 0,\n"
    "  ended INTEGER NOT NULL DEFAULT 0,\n"
    "  damaged INTEGER NOT NULL DEFAULT 0,\n"
    "  exported INTEGER NOT NULL DEFAULT 0,\n"
    "  result TEXT);\n"
    "CREATE INDEX open_matches ON matches (number) WHERE NOT ended;\n"
    "CREATE INDEX matches_by_age ON matches (written_at) WHERE ended OR damaged;\n"
    "CREATE INDEX matches_to_export ON matches (number)\n"
    "  WHERE (ended OR damaged) AND NOT exported;\n"
    "CREATE TABLE removed_matches (number INTEGER PRIMARY KEY);\n"
    "CREATE TABLE last_server (exports INTEGER NOT NULL);\n"
    "INSERT INTO last_server VALUES (0);\n"
    "CREATE TABLE secrets (\n"
    "  name TEXT PRIMARY KEY NOT NULL,\n"
    "  value BLOB NOT NULL);\n"
    "CREATE TABLE records (\n"
    "  match_number INTEGER NOT NULL,\n"
    "  sequence INTEGER NOT NULL,\n"
    "  bytes BLOB NOT NULL,\n"
    "  UNIQUE (match_number, sequence));\n",
};

/* `version` is 0 for an empty file. */
static bool identify(fs_store *store, int *version, fs_error *error)
{
    sqlite3_stmt *query = fs_sql_prepare(store,
                                         "SELECT application_id, user_version,"
                                         " (SELECT count(*) FROM sqlite_master)"
                                         " FROM pragma_application_id, pragma_user_version",
                                         error);
    if (!query)
        return false;
    bool ok = sqlite3_step(query) == SQLITE_ROW || fs_sql_fail(store, error);
    int application = sqlite3_column_int(query, 0);
    *version = sqlite3_column_int(query, 1);
    bool is_empty = application == 0 && *version == 0 && sqlite3_column_int(query, 2) == 0;
    sqlite3_finalize(query);
    /* SQLite takes a file of one byte for an empty one, and would write over it. */
    struct stat status;
    if (ok && is_empty && stat(store->path, &status) == 0 && status.st_size == 1)
        return fs_fail(error, "%s: file is not a database", store->path);
    if (ok && !is_empty && (application != APPLICATION_ID || *version < 1))
        return fs_fail(error, "%s: this is another program's database", store->path);
    if (ok && *version > FS_STORE_VERSION)
        return fs_fail(error, "%s: its version is %d; this program reads up to %d", store->path,
                       *version, FS_STORE_VERSION);
    return ok;
}

static bool migrate(fs_store *store, fs_error *error)
{
    /* Asked again under the lock, since another process may have got here first. */
    int version;
    if (!identify(store, &version, error))
        return false;
    for (; version < FS_STORE_VERSION; version++)
        if (!fs_sql_run(store, migrations[version], error))
            return false;
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, FS_STORE_VERSION);
    return fs_sql_run(store, stamp, error) && fs_rule_tables_create(store, error);
}

/* With pages of 4 KiB, the ends that no record fits into waste an eighth of the file. */
static const char new_file_sql[] = "PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL";
/* The limit shrinks a WAL that has grown behind a slow reader. The cache is small (in KiB) because
 * it would only fill with records that are never read again. */
static const char writer_sql[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216;"
    " PRAGMA cache_size = -256";

static bool prepare_to_write(fs_store *store, bool is_new, fs_error *error)
{
    /* Its own file, because closing a descriptor of the database would drop SQLite's locks. */
    const char *lock_path =
        fs_string_join(&store->arena, sqlite3_db_filename(store->db, "main"), "-lock", "");
    store->lock_file = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (store->lock_file < 0)
        return fs_fail(error, "%s: %s", lock_path, strerror(errno));
    if (!fs_sql_lock(store, error))
        return false;
    bool ok =
        (!is_new || fs_sql_run(store, new_file_sql, error)) && fs_sql_run(store, writer_sql, error);
    fs_sql_unlock(store);
    return ok && fs_sql_begin(store, error) && fs_sql_end(store, migrate(store, error), error);
}

/* A WAL database in a folder that cannot be written opens only as immutable. That is safe when it
 * has no WAL beside it, because then no server has it open. */
static bool reopen_immutable(fs_store *store)
{
    if (access(fs_string_join(&store->arena, store->path, "-wal", ""), F_OK) == 0)
        return false;
    fs_buffer uri = {0};
    fs_buffer_print(&uri, "file:");
    for (const char *c = store->path; *c; c++)
        fs_buffer_print(&uri, "%%%02x", (unsigned char)*c);
    fs_buffer_print(&uri, "?immutable=1");
    sqlite3_close(store->db);
    int status = sqlite3_open_v2((const char *)uri.data, &store->db,
                                 SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    fs_buffer_free(&uri);
    return status == SQLITE_OK;
}

/* So that queries know only the newest tables. SQLite removes a nameless file when it closes. */
static bool reopen_migrated_copy(fs_store *store, fs_error *error)
{
    sqlite3 *original = store->db;
    bool ok = sqlite3_open_v2("", &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) ==
              SQLITE_OK;
    sqlite3_backup *copying = ok ? sqlite3_backup_init(store->db, "main", original, "main") : NULL;
    ok = copying && sqlite3_backup_step(copying, -1) == SQLITE_DONE;
    ok = sqlite3_backup_finish(copying) == SQLITE_OK && ok;
    sqlite3_close(original);
    return ((ok || fs_sql_fail(store, error)) && migrate(store, error)) ||
           fs_fail_in(error, "cannot make a temporary copy of an older database: ");
}

static bool connect_to_file(fs_store *store, fs_store_mode mode, fs_error *error)
{
    bool only_reads = mode == FS_STORE_READ || mode == FS_STORE_READ_AS_IS;
    if (store->path[0] == '\0')
        return fs_fail(error, "expected the path of a database, got nothing");
    /* SQLite gives ":memory:" and "file:" special meanings, which would lose the matches. */
    const char *file =
        fs_string_join(&store->arena, store->path[0] == '/' ? "" : "./", store->path, "");
    if (mode == FS_STORE_WRITE)
        fs_store_files_create(file);
    /* One thread at a time uses a store. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                (mode == FS_STORE_WRITE ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(file, &store->db, flags, NULL) != SQLITE_OK)
        return fs_sql_fail(store, error);
    bool has_wal = access(fs_string_join(&store->arena, file, "-wal", ""), F_OK) == 0;
    /* Before any read, which would leave WAL files that a later writer could not use. */
    if (sqlite3_db_readonly(store->db, "main")) {
        if (!only_reads)
            return fs_fail(error, "%s: cannot write to it", store->path);
        if (!has_wal && !reopen_immutable(store))
            return fs_sql_fail(store, error);
    }
    sqlite3_busy_timeout(store->db, FS_SQL_WAIT_MS);
    /* Closing must not fold a stranger's WAL into its file. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_wal, NULL);

    int version;
    bool is_known = identify(store, &version, error);
    int code = sqlite3_errcode(store->db);
    if (!is_known && only_reads && (code == SQLITE_READONLY || code == SQLITE_CANTOPEN))
        is_known = reopen_immutable(store) && identify(store, &version, error);
    if (!is_known)
        return false;
    if (version == 0 && mode != FS_STORE_WRITE)
        return fs_fail(error, "%s: it is empty, not a formshift database", store->path);
    if (mode == FS_STORE_READ && version < FS_STORE_VERSION && !reopen_migrated_copy(store, error))
        return false;
    if (only_reads)
        return fs_sql_run(store, "PRAGMA query_only = ON", error);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return prepare_to_write(store, version == 0, error);
}

fs_store *fs_store_open(const char *path, fs_store_mode mode, fs_error *error)
{
    fs_store *store = fs_alloc(sizeof *store);
    store->path = fs_text_copy(&store->arena, fs_text_of(path)).bytes;
    store->lock_file = store->claim_file = -1;
    if (connect_to_file(store, mode, error))
        return store;
    fs_store_close(store);
    return NULL;
}

void fs_store_close(fs_store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < FS_COUNT(store->kept); i++)
        sqlite3_finalize(store->kept[i]);
    /* Closing checkpoints, so a writer does it under the lock or not at all. */
    fs_error ignored;
    if (store->lock_file >= 0 && !fs_sql_lock(store, &ignored))
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(store->db);
    if (store->lock_file >= 0)
        close(store->lock_file);
    if (store->claim_file >= 0)
        close(store->claim_file);
    fs_arena_free(&store->arena);
    free(store);
}
