#include "disk/path.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *fs_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *fs_file_folder(fs_arena *arena, const char *path)
{
    return fs_text_copy(arena, (fs_text){path, (size_t)(fs_file_name(path) - path)}).bytes;
}

const char *fs_file_path_in(fs_arena *arena, const char *folder, const char *name)
{
    return fs_string_join(arena, folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

void fs_file_note_path(fs_buffer *paths, const char *path)
{
    if (paths)
        fs_buffer_append(paths, path, strlen(path) + 1);
}

bool fs_file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

bool fs_file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool fs_folder_sync(const char *folder, fs_error *error)
{
    int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A drop box cannot be read, and some file systems cannot sync a folder. */
    bool ok = (file < 0 ? errno == EACCES : fsync(file) == 0 || errno == EINVAL) ||
              fs_file_fail(folder, error);
    if (file >= 0)
        close(file);
    return ok;
}
