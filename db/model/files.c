#include "model/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/path.h"

bool fs_model_file_is_inside(const char *path, const char *folder, fs_error *error)
{
    char real_path[PATH_MAX];
    char real_folder[PATH_MAX];
    if (!realpath(folder, real_folder) || !realpath(path, real_path))
        return fs_fail(error, "%s", strerror(errno));
    size_t size = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return (strncmp(real_path, real_folder, size) == 0 && real_path[size] == '/') ||
           fs_fail(error, "it leads outside %s", folder);
}

static bool read_open_file(int file, size_t *bytes_left, fs_arena *arena, fs_bytes *bytes,
                           fs_error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return fs_fail(error, "expected a plain file");
    if ((uintmax_t)status.st_size > *bytes_left)
        return fs_fail(error, "larger than the limit of %d MiB for a model with its buffers",
                       FS_MODEL_BYTES_MAX >> 20);
    size_t size = (size_t)status.st_size;
    uint8_t *data = fs_arena_alloc(arena, size);
    for (size_t done = 0; done < size;) {
        ssize_t got = read(file, data + done, size - done);
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return fs_fail(error, "%s", got ? strerror(errno) : "it shrank while being read");
    }
    *bytes_left -= size;
    *bytes = (fs_bytes){data, size};
    return true;
}

bool fs_model_file_read(const char *path, size_t *bytes_left, fs_arena *arena, fs_bytes *bytes,
                        fs_error *error)
{
    /* Opening a named pipe would otherwise wait for a writer. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return fs_fail(error, "%s", strerror(errno));
    bool ok = read_open_file(file, bytes_left, arena, bytes, error);
    close(file);
    return ok;
}

/* A % that starts no escape stands for itself, as exporters that escape nothing mean it to. */
static fs_text unescaped(const char *uri, fs_arena *arena)
{
    char *text = fs_arena_alloc(arena, strlen(uri) + 1);
    size_t size = 0;
    for (; *uri; uri++, size++) {
        text[size] = *uri;
        if (*uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            text[size] = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        }
    }
    return (fs_text){text, size};
}

bool fs_model_path_of_uri(const char *uri, const char *model_path, fs_arena *arena,
                          const char **path, fs_error *error)
{
    fs_text name = unescaped(uri, arena);
    bool has_scheme = uri[strcspn(uri, ":/")] == ':';
    if (has_scheme || name.size == 0 || name.size >= PATH_MAX || !fs_text_is_clean(name) ||
        name.bytes[0] == '/' || name.bytes[0] == '\\')
        return fs_fail(error, "expected embedded data or a relative path, never a URL or an "
                              "absolute path");
    *path = fs_string_join(arena, fs_file_folder(arena, model_path), name.bytes, "");
    return true;
}
