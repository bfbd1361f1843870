/* Reads one stored match over a connection of its own. Each call may wait for the disk. */
#ifndef FS_ADMIN_MATCH_READING_H
#define FS_ADMIN_MATCH_READING_H

#include <jansson.h>

#include "store/matches.h"

/* Set the first two, and zero the rest. */
typedef struct fs_match_reading {
    const char *database;
    fs_label id;

    bool has_failed;
    fs_error error;
    json_t *summary; /* NULL if there is no such match. */
    uint64_t file_bytes;
    fs_buffer piece;

    fs_store *store;
    fs_match_cursor *cursor;
} fs_match_reading;

/* Goes through the match's records, for `summary` and `file_bytes`. */
void fs_match_reading_open(fs_match_reading *reading);
/* Replaces `piece` with the next of the file. It is empty at the end, and after a failure. */
void fs_match_reading_next(fs_match_reading *reading);
void fs_match_reading_close(fs_match_reading *reading);

#endif
