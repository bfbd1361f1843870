#include "store/matches.h"

#include <assert.h>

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

enum { ADD_MATCH, ADD_RECORD, UPDATE_MATCH, STATEMENT_COUNT };

/* They can run twice, because a commit that reports a failure may have reached the disk. */
static const char *const appending_sql[STATEMENT_COUNT] = {
    [ADD_MATCH] =
        "INSERT OR IGNORE INTO matches (id, room, pack, map, revision_hash, started_at, tick_hz)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
    [ADD_RECORD] = "INSERT OR IGNORE INTO records (match_number, sequence, bytes)"
                   " SELECT number, ?2, ?3 FROM matches WHERE id = ?1",
    [UPDATE_MATCH] = "UPDATE matches SET ticks = ?2, ended = ?3, result = ?4,"
                     " written_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now'),"
                     " exported = exported AND ended WHERE id = ?1",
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

static bool append(fs_store *store, sqlite3_stmt **statements, const fs_match_record *record,
                   fs_error *error)
{
    if (record->sequence == 0 && !add_match(store, statements[ADD_MATCH], record->bytes, error))
        return false;
    fs_sql_bind_text(statements[ADD_RECORD], 1, fs_text_of(record->match_id));
    sqlite3_bind_int64(statements[ADD_RECORD], 2, record->sequence);
    fs_sql_bind_bytes(statements[ADD_RECORD], 3, record->bytes);
    fs_sql_bind_text(statements[UPDATE_MATCH], 1, fs_text_of(record->match_id));
    sqlite3_bind_int(statements[UPDATE_MATCH], 2, record->ticks);
    sqlite3_bind_int(statements[UPDATE_MATCH], 3, record->is_last);
    fs_match_end end = {0};
    if (record->is_last)
        read_payload(record->bytes, fs_match_end_layout(), &end);
    if (end.result.bytes)
        fs_sql_bind_text(statements[UPDATE_MATCH], 4, end.result);
    else
        sqlite3_bind_null(statements[UPDATE_MATCH], 4);
    return fs_sql_finish(store, statements[ADD_RECORD], error) &&
           fs_sql_finish(store, statements[UPDATE_MATCH], error);
}

bool fs_matches_append(fs_store *store, const fs_match_record *records, size_t count,
                       fs_error *error)
{
    if (!fs_sql_begin(store, error))
        return false;
    sqlite3_stmt *statements[STATEMENT_COUNT] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < STATEMENT_COUNT; i++) {
        statements[i] = fs_sql_prepare(store, appending_sql[i], error);
        ok = statements[i] != NULL;
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = append(store, statements, &records[i], error);
    for (size_t i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(statements[i]);
    return fs_sql_end(store, ok, error);
}
