/* A match's bytes, kept in a temporary file as they are first read. The original may be a pipe, or
 * may grow or be removed meanwhile. */
#ifndef FS_REPLAY_COPY_H
#define FS_REPLAY_COPY_H

#include <stdio.h>

#include "record/reader.h"

typedef struct fs_match_copy {
    fs_match_source original;
    FILE *file;
    int write_error; /* These two are errnos, or 0. */
    int read_error;
    uint8_t chunk[32 * 1024];
} fs_match_copy;

bool fs_match_copy_open(fs_match_copy *copy, fs_error *error);
void fs_match_copy_close(fs_match_copy *copy);

/* Gives the original's bytes, and keeps them. */
fs_match_source fs_match_copy_fill(fs_match_copy *copy, fs_match_source original);
/* Ends the filling. False if any bytes could not be kept. */
bool fs_match_copy_finish(fs_match_copy *copy, fs_error *error);
/* Gives what was kept, from its start. Earlier sources are then of no use. */
fs_match_source fs_match_copy_rewind(fs_match_copy *copy);

#endif
