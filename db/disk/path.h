/* Paths: their parts, and what the file system says of them. */
#ifndef FS_DISK_PATH_H
#define FS_DISK_PATH_H

#include <errno.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

/* What follows the last slash, and a copy of all before that. Either may be empty. */
const char *fs_file_name(const char *path);
const char *fs_file_folder(fs_arena *arena, const char *path);
/* The path of `name` in the folder, which may end in a slash. */
const char *fs_file_path_in(fs_arena *arena, const char *folder, const char *name);
/* In any case, and without its dot. */
bool fs_file_has_extension(const char *path, const char *extension);
/* Appends the path and its NUL to `paths`, which may be NULL. */
void fs_file_note_path(fs_buffer *paths, const char *path);

/* False if either does not exist. */
bool fs_file_is_same(const char *a, const char *b);
/* Makes a new name in the folder survive a power cut. */
bool fs_folder_sync(const char *folder, fs_error *error);

/* Sets the error to the path and what errno says, and is false. */
#define fs_file_fail(path, error) fs_fail(error, "%s: %s", path, strerror(errno))

#endif
