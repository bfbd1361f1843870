#include "record/reader.h"

#include <inttypes.h>

const char *const fs_verdict_names[] = {"match", "diverged", "incomplete", "corrupt",
                                        "unsupported"};

static fs_bytes take_piece(void *context)
{
    enum { PIECE_BYTES_MAX = 32 * 1024 };
    fs_bytes *bytes = context;
    fs_bytes piece = {bytes->data, bytes->size < PIECE_BYTES_MAX ? bytes->size : PIECE_BYTES_MAX};
    if (piece.size > 0)
        fs_bytes_skip(bytes, piece.size);
    return piece;
}

fs_match_source fs_match_source_of(fs_bytes *bytes)
{
    return (fs_match_source){take_piece, bytes};
}

void fs_reader_free(fs_record_reader *reader)
{
    fs_buffer_free(&reader->unread);
}

static bool stop(fs_record_reader *reader, fs_verdict verdict)
{
    reader->has_stopped = true;
    reader->verdict = verdict;
    return false;
}

#define STOP(reader, verdict, ...)                                                                 \
    (fs_error_set(&(reader)->reason, __VA_ARGS__), stop(reader, FS_VERDICT_##verdict))

static bool read_more(fs_record_reader *reader)
{
    if (reader->taken > 0)
        fs_buffer_drop_front(&reader->unread, reader->taken);
    reader->taken = 0;
    fs_bytes piece = reader->source.next(reader->source.context);
    fs_buffer_append(&reader->unread, piece.data, piece.size);
    return piece.size > 0;
}

static bool take_record(fs_record_reader *reader, fs_record *record)
{
    do {
        if (reader->taken == reader->unread.size)
            continue;
        if (reader->has_end_record)
            return STOP(reader, CORRUPT, "bytes follow its end record");
        fs_bytes in = fs_buffer_bytes(&reader->unread);
        fs_bytes_skip(&in, reader->taken);
        fs_record_status status = fs_record_take(&in, record, &reader->reason);
        reader->taken = reader->unread.size - in.size;
        if (status == FS_RECORD_WHOLE)
            return true;
        if (status != FS_RECORD_PARTIAL)
            return stop(reader,
                        status == FS_RECORD_TOO_NEW ? FS_VERDICT_UNSUPPORTED : FS_VERDICT_CORRUPT);
    } while (read_more(reader));

    if (reader->has_end_record)
        return stop(reader, FS_VERDICT_MATCH);
    reader->is_open_ended = reader->unread.size == 0;
    return STOP(reader, INCOMPLETE, "%s",
                reader->is_open_ended ? "it has no end record" : "it is cut short inside a record");
}

bool fs_reader_next(fs_record_reader *reader, fs_record *record)
{
    if (reader->has_stopped || !take_record(reader, record))
        return false;
    if (record->kind == FS_RECORD_RULES)
        return fs_record_follows(record, NULL) ||
               STOP(reader, CORRUPT, "its rules fail their checksum");
    uint32_t expected = reader->chain.sequence;
    if (record->sequence > expected)
        return STOP(reader, INCOMPLETE, "record %" PRIu32 " is missing", expected);
    if (record->sequence < expected || !fs_record_follows(record, &reader->chain))
        return STOP(reader, CORRUPT, "record %" PRIu32 " fails its checksum", expected);
    reader->has_end_record = record->kind == FS_RECORD_END;
    return true;
}
