/* Takes a match's records from its bytes, and checks that they are intact and in order. */
#ifndef FS_RECORD_READER_H
#define FS_RECORD_READER_H

#include "record/record.h"

typedef enum fs_verdict {
    FS_VERDICT_MATCH,
    FS_VERDICT_DIVERGED,
    FS_VERDICT_INCOMPLETE,
    FS_VERDICT_CORRUPT,
    FS_VERDICT_UNSUPPORTED,
} fs_verdict;

extern const char *const fs_verdict_names[];

/* The bytes of a match's file. */
typedef struct fs_match_source {
    /* A piece of any size, which lasts until the next call. An empty one is the end. */
    fs_bytes (*next)(void *context);
    void *context;
} fs_match_source;

/* It uses the bytes up, and they must outlive it. */
fs_match_source fs_match_source_of(fs_bytes *bytes);

/* Zero-initialise it, and set its source. */
typedef struct fs_record_reader {
    fs_match_source source;
    fs_record_chain chain;
    fs_buffer unread;
    size_t taken;
    bool has_end_record;

    /* Once it has stopped: why. The verdict is `match` if the end record came last. */
    bool has_stopped;
    fs_verdict verdict;
    fs_error reason;
    bool is_open_ended; /* Nothing is wrong, except that no more records have been written. */
} fs_record_reader;

void fs_reader_free(fs_record_reader *reader);
/* The record lasts until the next call. False once it has stopped. */
bool fs_reader_next(fs_record_reader *reader, fs_record *record);

#endif
