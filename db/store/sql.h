/* Statements and transactions, for the files of this folder. */
#ifndef FS_STORE_SQL_H
#define FS_STORE_SQL_H

#include <sqlite3.h>

#include "base/buffer.h"
#include "store/store.h"

enum { FS_SQL_WAIT_MS = 5000, FS_SQL_KEPT_COUNT = 5 };

struct fs_store {
    sqlite3 *db;
    const char *path;
    int lock_file;                         /* -1 when reading. */
    int claim_file;                        /* -1 unless it is a server's. */
    sqlite3_stmt *kept[FS_SQL_KEPT_COUNT]; /* Those that append records, once they have run. */
    fs_arena arena;
};

/* Sets the error to SQLite's last, and is false. */
bool fs_sql_fail(fs_store *store, fs_error *error);
bool fs_sql_run(fs_store *store, const char *sql, fs_error *error);
/* NULL on an error. */
sqlite3_stmt *fs_sql_prepare(fs_store *store, const char *sql, fs_error *error);
/* The same, into `*kept`, unless that holds it already. */
sqlite3_stmt *fs_sql_keep(fs_store *store, sqlite3_stmt **kept, const char *sql, fs_error *error);
/* Runs a statement that gives no rows, and readies it for its next use. */
bool fs_sql_finish(fs_store *store, sqlite3_stmt *statement, fs_error *error);

/* True for a row. Otherwise it readies the statement, and clears `*ok` if there was an error. */
bool fs_sql_next_row(fs_store *store, sqlite3_stmt *statement, bool *ok, fs_error *error);

/* Runs one statement, with `number` for its one parameter. */
bool fs_sql_run_with(fs_store *store, const char *sql, int64_t number, fs_error *error);
/* Runs a query that gives one number. */
bool fs_sql_ask(fs_store *store, const char *sql, int64_t *answer, fs_error *error);

/* What is bound must last until the statement has run. */
void fs_sql_bind_text(sqlite3_stmt *statement, int index, fs_text text);
void fs_sql_bind_bytes(sqlite3_stmt *statement, int index, fs_bytes bytes);
/* A copy, cut to the longest name. */
fs_label fs_sql_label(sqlite3_stmt *statement, int column);
/* These last until the next row. The text ends in a NUL. */
fs_text fs_sql_text(sqlite3_stmt *statement, int column);
fs_bytes fs_sql_bytes(sqlite3_stmt *statement, int column);

/* Takes a file's lock. If it is false, errno says why: EWOULDBLOCK if the time ran out. */
bool fs_sql_wait_for_lock(int file, int wait_ms);
/* Every writer holds this file lock for each transaction or checkpoint, because some versions of
 * SQLite can lose a WAL write when two connections do those at once. */
bool fs_sql_lock(fs_store *store, fs_error *error);
void fs_sql_unlock(fs_store *store);
/* Call it between the transactions of a long job: it rests until any waiting writer has looked. */
void fs_sql_give_way(void);

/* A write transaction, under the lock. The end commits if `ok`, and says whether it did. */
bool fs_sql_begin(fs_store *store, fs_error *error);
bool fs_sql_end(fs_store *store, bool ok, fs_error *error);

#endif
