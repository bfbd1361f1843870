/* Reads a stored match as the bytes of its file. */
#include <stdlib.h>

#include "store/matches.h"
#include "store/sql.h"

struct fs_match_cursor {
    fs_store *store;
    sqlite3_stmt *match;   /* Left on its row, so that every read sees the same moment. */
    sqlite3_stmt *records; /* NULL once they have run out. */
    int64_t last_sequence;
    fs_buffer piece;
    bool is_piece_given;
    bool ok;
    fs_error error;
};

/* Leaves `record` empty if the revision is gone, which the replay then reports. */
static bool read_rules(fs_store *store, fs_text hash, fs_buffer *record, fs_error *error)
{
    sqlite3_stmt *query =
        fs_sql_prepare(store, "SELECT encoding FROM revisions WHERE hash = ?", error);
    if (!query)
        return false;
    fs_sql_bind_text(query, 1, hash);
    bool ok = true;
    if (fs_sql_next_row(store, query, &ok, error) &&
        fs_sql_bytes(query, 0).size <= FS_RECORD_PAYLOAD_BYTES_MAX)
        fs_record_write(record, NULL, FS_RECORD_RULES, fs_sql_bytes(query, 0));
    sqlite3_finalize(query);
    return ok;
}

/* Absent unless the record is a citation. */
static fs_text citation_in(fs_bytes bytes)
{
    fs_record record;
    fs_error ignored;
    if (fs_record_take(&bytes, &record, &ignored) != FS_RECORD_WHOLE ||
        record.kind != FS_RECORD_CITATION)
        return (fs_text){0};
    return (fs_text){(const char *)record.payload.data, record.payload.size};
}

/* The records of a removed match go a few at a time, and must not pass for a damaged one. */
static bool hold_match(fs_match_cursor *cursor, const fs_stored_match *match)
{
    cursor->match =
        fs_sql_prepare(cursor->store, "SELECT 1 FROM matches WHERE number = ?", &cursor->error);
    if (!cursor->match)
        return false;
    sqlite3_bind_int64(cursor->match, 1, match->number);
    bool ok = true;
    if (fs_sql_next_row(cursor->store, cursor->match, &ok, &cursor->error))
        return true;
    return ok &&
           fs_fail(&cursor->error, "%s: the match has just been removed", cursor->store->path);
}

fs_match_cursor *fs_match_cursor_open(fs_store *store, const fs_stored_match *match)
{
    fs_match_cursor *cursor = fs_alloc(sizeof *cursor);
    cursor->store = store;
    cursor->last_sequence = -1;
    cursor->records = fs_sql_prepare(store,
                                     "SELECT bytes, sequence FROM records"
                                     " WHERE match_number = ? AND sequence > ? ORDER BY sequence",
                                     &cursor->error);
    cursor->ok = cursor->records && hold_match(cursor, match) &&
                 read_rules(store, match->revision, &cursor->piece, &cursor->error);
    if (cursor->ok) {
        sqlite3_bind_int64(cursor->records, 1, match->number);
        sqlite3_bind_int64(cursor->records, 2, cursor->last_sequence);
    }
    return cursor;
}

void fs_match_cursor_let_go(fs_match_cursor *cursor)
{
    sqlite3_reset(cursor->match);
    if (cursor->records) {
        sqlite3_reset(cursor->records);
        sqlite3_bind_int64(cursor->records, 2, cursor->last_sequence);
    }
}

static void append_next_record(fs_match_cursor *cursor)
{
    if (!fs_sql_next_row(cursor->store, cursor->records, &cursor->ok, &cursor->error)) {
        sqlite3_finalize(cursor->records);
        cursor->records = NULL;
        fs_match_cursor_let_go(cursor);
        return;
    }
    fs_bytes record = fs_sql_bytes(cursor->records, 0);
    cursor->last_sequence = sqlite3_column_int64(cursor->records, 1);
    /* An emptied row must show as damage: recovery would write its successor under its number. */
    if (record.size == 0)
        record = (fs_bytes){(const uint8_t *)"", 1};
    fs_text cited = citation_in(record);
    if (cited.bytes)
        cursor->ok = read_rules(cursor->store, cited, &cursor->piece, &cursor->error);
    if (cursor->ok)
        fs_buffer_append(&cursor->piece, record.data, record.size);
}

static fs_bytes next_piece(void *context)
{
    fs_match_cursor *cursor = context;
    if (cursor->is_piece_given)
        fs_buffer_clear(&cursor->piece);
    while (cursor->ok && cursor->records && cursor->piece.size == 0)
        append_next_record(cursor);
    cursor->is_piece_given = true;
    return fs_buffer_bytes(&cursor->piece);
}

fs_match_source fs_match_cursor_source(fs_match_cursor *cursor)
{
    return (fs_match_source){next_piece, cursor};
}

bool fs_match_cursor_has_failed(const fs_match_cursor *cursor)
{
    return !cursor->ok;
}

bool fs_match_cursor_close(fs_match_cursor *cursor, fs_error *error)
{
    bool ok = cursor->ok;
    if (!ok)
        *error = cursor->error;
    sqlite3_finalize(cursor->match);
    sqlite3_finalize(cursor->records);
    fs_buffer_free(&cursor->piece);
    free(cursor);
    return ok;
}

bool fs_matches_read(fs_store *store, const fs_stored_match *match, fs_bytes_sink *sink,
                     void *context, fs_error *error)
{
    fs_match_cursor *cursor = fs_match_cursor_open(store, match);
    fs_bytes piece = next_piece(cursor);
    while (piece.size > 0 && sink(context, piece))
        piece = next_piece(cursor);
    return fs_match_cursor_close(cursor, error);
}
