#include "cli/secret.h"

#include <stdlib.h>

#include "core/ticket.h"
#include "pack/file.h"

enum { SECRET_BYTES_MAX = 4096 };

fs_option fs_option_secret_file(const char **path)
{
    return (fs_option){"secret-file", "FILE",
                       "holds the secret for tickets; or set FORMSHIFT_SECRET", .text = path};
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

bool fs_secret_load(const char *path, fs_bytes *secret, fs_error *error)
{
    static fs_buffer loaded;
    *secret = (fs_bytes){0};
    if (!path)
        path = variable("FORMSHIFT_SECRET_FILE");
    const char *value = variable("FORMSHIFT_SECRET");
    if (!path && !value)
        return true;
    loaded.size = 0;
    if (!path)
        fs_buffer_print(&loaded, "%s", value);
    else if (!fs_file_read(path, &loaded, error) || !fs_file_to_utf8(&loaded, path, error))
        return false;
    /* Editors and `echo` add a line end, which the backend's copy would not have. */
    while (loaded.size > 0 &&
           (loaded.data[loaded.size - 1] == '\n' || loaded.data[loaded.size - 1] == '\r'))
        loaded.size--;
    if (loaded.size < FS_SECRET_BYTES_MIN || loaded.size > SECRET_BYTES_MAX)
        return fs_fail(
            error, "%s: expected a secret of %d to %d bytes, got %zu; try `openssl rand -hex 32`",
            path ? path : "FORMSHIFT_SECRET", FS_SECRET_BYTES_MIN, SECRET_BYTES_MAX, loaded.size);
    *secret = fs_buffer_bytes(&loaded);
    return true;
}
