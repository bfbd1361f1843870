#include "store/matches.h"

#include <assert.h>
#include <time.h>

#include "store/sql.h"

#define SELECT_MATCHES                                                                             \
    "SELECT number, id, room, pack, map, revision_hash, started_at, tick_hz, ticks, ended, result" \
    " FROM matches"

static bool visit_rows(fs_store *store, sqlite3_stmt *query, fs_match_visitor *visit, void *context,
                       fs_error *error)
{
    bool ok = true;
    while (fs_sql_next_row(store, query, &ok, error)) {
        fs_stored_match match = {
            .number = sqlite3_column_int64(query, 0),
            .id = fs_sql_text(query, 1),
            .room = fs_sql_text(query, 2),
            .pack = fs_sql_text(query, 3),
            .map = fs_sql_text(query, 4),
            .revision = fs_sql_text(query, 5),
            .started_at = fs_sql_text(query, 6),
            .tick_hz = sqlite3_column_int(query, 7),
            .ticks = sqlite3_column_int(query, 8),
            .has_ended = sqlite3_column_int(query, 9) != 0,
            .result = sqlite3_column_type(query, 10) == SQLITE_NULL ? (fs_text){0}
                                                                    : fs_sql_text(query, 10),
        };
        if (!visit(context, &match))
            break;
    }
    sqlite3_finalize(query);
    return ok;
}

bool fs_matches_list(fs_store *store, const char *id_prefix, fs_match_visitor *visit, void *context,
                     fs_error *error)
{
    /* A range can use the index on id, and 1114111 is the last character there is. */
    sqlite3_stmt *query = fs_sql_prepare(
        store,
        id_prefix[0] ? SELECT_MATCHES " WHERE id >= ?1 AND id < ?1 || char(1114111) ORDER BY number"
                     : SELECT_MATCHES " ORDER BY number",
        error);
    if (query && id_prefix[0])
        fs_sql_bind_text(query, 1, fs_text_of(id_prefix));
    return query && visit_rows(store, query, visit, context, error);
}

bool fs_matches_list_open(fs_store *store, fs_match_visitor *visit, void *context, fs_error *error)
{
    sqlite3_stmt *query =
        fs_sql_prepare(store, SELECT_MATCHES " WHERE NOT ended ORDER BY number", error);
    return query && visit_rows(store, query, visit, context, error);
}

enum { ADD_MATCH, FIND_MATCH, ADD_RECORD, ADVANCE_MATCH, END_MATCH, STATEMENT_COUNT };
_Static_assert((int)STATEMENT_COUNT == (int)FS_SQL_KEPT_COUNT, "the store keeps each of them");

/* They can run twice, because a commit that reports a failure may have reached the disk. Those that
 * run for every record cannot fail halfway, which spares SQLite a copy of each page they touch. */
static const char *const appending_sql[STATEMENT_COUNT] = {
    [ADD_MATCH] =
        "INSERT OR IGNORE INTO matches (id, room, pack, map, revision_hash, started_at, tick_hz)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
    [FIND_MATCH] = "SELECT number FROM matches WHERE id = ?",
    [ADD_RECORD] = "INSERT OR IGNORE INTO records (match_number, sequence, bytes) VALUES (?, ?, ?)",
    [ADVANCE_MATCH] = "UPDATE OR IGNORE matches SET ticks = ?2, written_at = ?3,"
                      " exported = exported AND ended WHERE number = ?1",
    [END_MATCH] = "UPDATE matches SET ended = 1, result = ?2 WHERE number = ?1",
};

/* The message points into the record, which is one of our own. */
static void read_payload(fs_bytes record, const fs_layout *layout, void *message)
{
    fs_decoder decoder = {0};
    msgpack_object map;
    fs_error error;
    fs_bytes_skip(&record, FS_RECORD_HEADER_BYTES);
    bool is_sound = fs_decode(&decoder, record, &map, &error) &&
                    fs_decode_fields(layout, &map, message, &error);
    assert(is_sound);
    fs_decoder_free(&decoder);
}

static bool add_match(fs_store *store, sqlite3_stmt *insert, fs_bytes start_record, fs_error *error)
{
    fs_match_start start;
    read_payload(start_record, fs_match_start_layout(), &start);
    const fs_text texts[] = {start.id,  start.room,     start.pack,
                             start.map, start.revision, start.started_at};
    for (size_t i = 0; i < FS_COUNT(texts); i++)
        fs_sql_bind_text(insert, (int)i + 1, texts[i]);
    sqlite3_bind_int(insert, FS_COUNT(texts) + 1, start.tick_hz);
    return fs_sql_finish(store, insert, error);
}

static bool end_match(fs_store *store, int64_t number, fs_bytes end_record, fs_error *error)
{
    sqlite3_stmt *update = store->kept[END_MATCH];
    fs_match_end end;
    read_payload(end_record, fs_match_end_layout(), &end);
    sqlite3_bind_int64(update, 1, number);
    if (end.result.bytes)
        fs_sql_bind_text(update, 2, end.result);
    else
        sqlite3_bind_null(update, 2);
    return fs_sql_finish(store, update, error);
}

static bool append(fs_store *store, const fs_match_record *record, fs_text now, fs_error *error)
{
    sqlite3_stmt **statements = store->kept;
    if (record->sequence == 0 && !add_match(store, statements[ADD_MATCH], record->bytes, error))
        return false;
    bool ok = true;
    fs_sql_bind_text(statements[FIND_MATCH], 1, fs_text_of(record->match_id));
    if (!fs_sql_next_row(store, statements[FIND_MATCH], &ok, error))
        return ok;
    int64_t number = sqlite3_column_int64(statements[FIND_MATCH], 0);
    sqlite3_reset(statements[FIND_MATCH]);

    sqlite3_bind_int64(statements[ADD_RECORD], 1, number);
    sqlite3_bind_int64(statements[ADD_RECORD], 2, record->sequence);
    fs_sql_bind_bytes(statements[ADD_RECORD], 3, record->bytes);
    sqlite3_bind_int64(statements[ADVANCE_MATCH], 1, number);
    sqlite3_bind_int(statements[ADVANCE_MATCH], 2, record->ticks);
    fs_sql_bind_text(statements[ADVANCE_MATCH], 3, now);
    return fs_sql_finish(store, statements[ADD_RECORD], error) &&
           fs_sql_finish(store, statements[ADVANCE_MATCH], error) &&
           (!record->is_last || end_match(store, number, record->bytes, error));
}

bool fs_matches_append(fs_store *store, const fs_match_record *records, size_t count,
                       fs_error *error)
{
    if (!fs_sql_begin(store, error))
        return false;
    char now[32];
    struct tm utc;
    strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &utc));
    bool ok = true;
    for (size_t i = 0; ok && i < STATEMENT_COUNT; i++)
        ok = fs_sql_keep(store, &store->kept[i], appending_sql[i], error) != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = append(store, &records[i], fs_text_of(now), error);
    return fs_sql_end(store, ok, error);
}
