/* The journal's tables: matches, and their records. */
#ifndef FS_STORE_MATCHES_H
#define FS_STORE_MATCHES_H

#include "record/match.h"
#include "store/store.h"

typedef struct fs_stored_match {
    int64_t number;
    fs_text id;
    fs_text room;
    fs_text pack;
    fs_text map;
    fs_text revision;
    fs_text started_at;
    int32_t tick_hz;
    int32_t ticks;
    bool has_ended;
    fs_text result; /* Absent unless a director ended it. */
} fs_stored_match;

/* Each returns false to stop. What it is given lasts until it returns. */
typedef bool fs_match_visitor(void *context, const fs_stored_match *match);
typedef bool fs_bytes_sink(void *context, fs_bytes bytes);

/* Visits the matches whose ids start with `id_prefix`, oldest first. */
bool fs_matches_list(fs_store *store, const char *id_prefix, fs_match_visitor *visit, void *context,
                     fs_error *error);

/* The same for those that have no end record. */
bool fs_matches_list_open(fs_store *store, fs_match_visitor *visit, void *context, fs_error *error);

/* Reads a match as the bytes of its file: its records, with the rules that they cite. */
typedef struct fs_match_cursor fs_match_cursor;

/* Never NULL: an error ends the bytes, and is given when it is closed. */
fs_match_cursor *fs_match_cursor_open(fs_store *store, const fs_stored_match *match);
fs_match_source fs_match_cursor_source(fs_match_cursor *cursor);
/* A cursor sees the match as it was when it opened, which keeps the WAL from being reused. This
 * lets go of that view, so it is only for a match that cannot change or be removed meanwhile. */
void fs_match_cursor_let_go(fs_match_cursor *cursor);
bool fs_match_cursor_has_failed(const fs_match_cursor *cursor);
bool fs_match_cursor_close(fs_match_cursor *cursor, fs_error *error);

/* The same bytes, in pieces. */
bool fs_matches_read(fs_store *store, const fs_stored_match *match, fs_bytes_sink *sink,
                     void *context, fs_error *error);

/* Stores the records in one durable transaction. */
bool fs_matches_append(fs_store *store, const fs_match_record *records, size_t count,
                       fs_error *error);

#endif
