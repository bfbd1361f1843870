#include "admin/match_reading.h"

#include "admin/json.h"

enum { PIECE_BYTES = 64 * 1024 };

typedef struct measuring {
    fs_match_source source;
    uint64_t bytes;
} measuring;

static fs_bytes measure_next(void *context)
{
    measuring *measure = context;
    fs_bytes piece = measure->source.next(measure->source.context);
    measure->bytes += piece.size;
    return piece;
}

static json_t *checksum_in(const fs_record *end_record)
{
    fs_decoder decoder = {0};
    msgpack_object map;
    fs_match_end end;
    fs_error ignored;
    bool is_sound = fs_decode(&decoder, end_record->payload, &map, &ignored) &&
                    fs_decode_fields(fs_match_end_layout(), &map, &end, &ignored);
    fs_decoder_free(&decoder);
    return fs_admin_text(is_sound ? end.checksum : (fs_text){0});
}

/* Checks that the records are intact and all there, which costs far less than running them. */
static void go_through(fs_match_reading *reading, const fs_stored_match *match)
{
    fs_match_cursor *cursor = fs_match_cursor_open(reading->store, match);
    measuring measure = {.source = fs_match_cursor_source(cursor)};
    fs_record_reader reader = {.source = {measure_next, &measure}};
    for (fs_record record; fs_reader_next(&reader, &record);)
        if (record.kind == FS_RECORD_END)
            json_object_set_new(reading->summary, "checksum", checksum_in(&record));
    while (measure_next(&measure).size > 0)
        continue;
    bool is_whole =
        reader.verdict == FS_VERDICT_MATCH || (reader.is_open_ended && !match->has_ended);
    json_object_set_new(reading->summary, "whole", json_boolean(is_whole));
    if (!is_whole)
        json_object_set_new(reading->summary, "problem",
                            fs_admin_text(fs_text_of(reader.reason.message)));
    reading->file_bytes = measure.bytes;
    fs_reader_free(&reader);
    reading->has_failed = !fs_match_cursor_close(cursor, &reading->error);
}

static bool take_match(void *context, const fs_stored_match *match)
{
    fs_match_reading *reading = context;
    if (!fs_text_is(match->id, reading->id.text))
        return false;
    reading->summary =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:i, s:b, s:i, s:n, s:o, s:n, s:n}", "id",
                  fs_admin_text(match->id), "room", fs_admin_text(match->room), "pack",
                  fs_admin_text(match->pack), "map", fs_admin_text(match->map), "started_at",
                  fs_admin_text(match->started_at), "tick_hz", (int)match->tick_hz, "ended",
                  match->has_ended, "ticks", (int)match->ticks, "checksum", "result",
                  fs_admin_text(match->result), "whole", "problem");
    go_through(reading, match);
    reading->cursor = fs_match_cursor_open(reading->store, match);
    fs_match_cursor_let_go(reading->cursor);
    return false;
}

void fs_match_reading_open(fs_match_reading *reading)
{
    reading->store = fs_store_open(reading->database, FS_STORE_READ, &reading->error);
    if (!reading->store ||
        !fs_matches_list(reading->store, reading->id.text, take_match, reading, &reading->error))
        reading->has_failed = true;
}

/* A slow client must not pin the WAL, so the view is let go of after each piece. That is safe: a
 * running match only grows, and one that is removed meanwhile falls short of `file_bytes`. */
void fs_match_reading_next(fs_match_reading *reading)
{
    fs_match_source source = fs_match_cursor_source(reading->cursor);
    fs_bytes record;
    reading->piece.size = 0;
    do {
        record = source.next(source.context);
        fs_buffer_append(&reading->piece, record.data, record.size);
    } while (record.size > 0 && reading->piece.size < PIECE_BYTES);
    fs_match_cursor_let_go(reading->cursor);
}

void fs_match_reading_close(fs_match_reading *reading)
{
    if (reading->cursor && !fs_match_cursor_close(reading->cursor, &reading->error))
        reading->has_failed = true;
    fs_store_close(reading->store);
    fs_buffer_free(&reading->piece);
    json_decref(reading->summary);
}
