/* Reads a model's files, and nothing outside the folder that holds them. */
#ifndef FS_MODEL_FILES_H
#define FS_MODEL_FILES_H

#include "base/buffer.h"

enum { FS_MODEL_BYTES_MAX = 64 * 1024 * 1024 };

/* Once links are followed. */
bool fs_model_file_is_inside(const char *path, const char *folder, fs_error *error);

/* Takes the file's size from `bytes_left`. */
bool fs_model_file_read(const char *path, size_t *bytes_left, fs_arena *arena, fs_bytes *bytes,
                        fs_error *error);

/* The path that `uri` names, from the folder of `model_path`. It must be a relative one. */
bool fs_model_path_of_uri(const char *uri, const char *model_path, fs_arena *arena,
                          const char **path, fs_error *error);

#endif
