/* Reads a file that a user wrote. */
#ifndef FS_PACK_FILE_H
#define FS_PACK_FILE_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/text.h"

enum { FS_FILE_BYTES_MAX = 64 * 1024 * 1024 };

/* These append to `out`. An error names the file. */
bool fs_file_read(const char *path, fs_buffer *out, fs_error *error);
bool fs_file_read_stream(FILE *stream, const char *name, fs_buffer *out, fs_error *error);

/* The path of `name` in the folder, which may end in a slash. */
const char *fs_file_path_in(fs_arena *arena, const char *folder, const char *name);
/* Appends the path and its NUL to `paths`, which may be NULL. */
void fs_file_note_path(fs_buffer *paths, const char *path);

/* In any case, and without its dot. */
bool fs_file_has_extension(const char *path, const char *extension);

/* Drops a byte order mark, and converts the UTF-16 that one announces. */
bool fs_file_to_utf8(fs_buffer *text, const char *name, fs_error *error);

#endif
