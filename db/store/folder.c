#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool fs_folder_sync(const char *folder, fs_error *error)
{
    int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A drop box cannot be read, and some file systems cannot sync a folder. */
    bool ok = file < 0 ? errno == EACCES : fsync(file) == 0 || errno == EINVAL;
    if (!ok)
        fs_error_set(error, "%s: %s", folder, strerror(errno));
    if (file >= 0)
        close(file);
    return ok;
}
