/* Reads a file that a user wrote. */
#ifndef FS_DISK_FILE_H
#define FS_DISK_FILE_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/text.h"

enum { FS_FILE_BYTES_MAX = 64 * 1024 * 1024 };

/* These append to `out`. An error names the file. */
bool fs_file_read(const char *path, fs_buffer *out, fs_error *error);
bool fs_file_read_stream(FILE *stream, const char *name, fs_buffer *out, fs_error *error);

/* Drops a byte order mark, and converts the UTF-16 that one announces. */
bool fs_file_to_utf8(fs_buffer *text, const char *name, fs_error *error);

#endif
