/* Writes a match to a .fsr file. */
#ifndef FS_REPLAY_MATCH_FILE_H
#define FS_REPLAY_MATCH_FILE_H

#include <stdio.h>

#include "base/buffer.h"

typedef struct fs_match_file {
    const char *path;
    FILE *stream;
    int write_error; /* The errno of the first write that failed. */
} fs_match_file;

/* Replaces an older match, but refuses any other file with something in it. */
bool fs_match_file_create(fs_match_file *file, const char *path, fs_error *error);
/* An fs_bytes_sink. */
bool fs_match_file_write(void *file, fs_bytes bytes);
/* False if any write failed. */
bool fs_match_file_close(fs_match_file *file, fs_error *error);

#endif
