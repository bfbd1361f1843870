#include "cli/secret.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/ticket.h"
#include "disk/file.h"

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

/* Editors and shells add space around a secret, which the backend's copy would not have. */
static fs_bytes take_trimmed_line(fs_bytes *rest)
{
    fs_bytes line = {rest->data, 0};
    while (line.size < rest->size && line.data[line.size] != '\n' && line.data[line.size] != '\r')
        line.size++;
    fs_bytes_skip(rest, line.size);
    if (rest->size > 0 && rest->data[0] == '\r')
        fs_bytes_skip(rest, 1);
    if (rest->size > 0 && rest->data[0] == '\n')
        fs_bytes_skip(rest, 1);
    while (line.size > 0 && isspace(line.data[0]))
        fs_bytes_skip(&line, 1);
    while (line.size > 0 && isspace(line.data[line.size - 1]))
        line.size--;
    return line;
}

static bool add_secret(fs_bytes line, fs_secret_pair *secrets, fs_error *error)
{
    /* Taken as a secret, a comment would be one that anybody could guess. */
    if (line.data[0] == '#' && memchr(line.data, ' ', line.size))
        return fs_fail(error, "expected a secret, got a comment");
    if (line.size < FS_SECRET_BYTES_MIN || line.size > SECRET_BYTES_MAX)
        return fs_fail(error,
                       "expected a secret of %d to %d bytes, got %zu; try `openssl rand -hex 32`",
                       FS_SECRET_BYTES_MIN, SECRET_BYTES_MAX, line.size);
    if (secrets->previous.size > 0)
        return fs_fail(error, "expected at most two secrets, got a third");
    *(secrets->current.size > 0 ? &secrets->previous : &secrets->current) = line;
    return true;
}

static bool add_lines(fs_bytes text, const char *source, fs_secret_pair *secrets, fs_error *error)
{
    for (size_t number = 1; text.size > 0; number++) {
        fs_bytes line = take_trimmed_line(&text);
        if (line.size == 0 || add_secret(line, secrets, error))
            continue;
        return number == 1 ? fs_fail_in(error, "%s: ", source)
                           : fs_fail_in(error, "%s:%zu: ", source, number);
    }
    return secrets->current.size > 0 ||
           fs_fail(error, "%s: expected a secret, got nothing; try `openssl rand -hex 32`", source);
}

static bool add_file(const char *path, fs_secret_pair *secrets, fs_error *error)
{
    static fs_buffer loaded;
    loaded.size = 0;
    if (strlen(path) >= FS_SECRET_BYTES_MIN && path[0] != '/' && !strchr(path, '.') &&
        access(path, F_OK) != 0)
        return fs_fail(error, "the secret's file does not exist; its name is not shown, because "
                              "it may be the secret itself");
    return fs_file_read(path, &loaded, error) && fs_file_to_utf8(&loaded, path, error) &&
           add_lines(fs_buffer_bytes(&loaded), path, secrets, error);
}

static bool add_variable(const char *name, fs_secret_pair *secrets, fs_error *error)
{
    const char *value = variable(name);
    return !value ||
           add_lines((fs_bytes){(const uint8_t *)value, strlen(value)}, name, secrets, error);
}

bool fs_secret_pair_load(const char *path, fs_secret_pair *secrets, fs_error *error)
{
    *secrets = (fs_secret_pair){0};
    if (!path)
        path = variable("FORMSHIFT_SECRET_FILE");
    if (path)
        return add_file(path, secrets, error);
    if (variable("FORMSHIFT_PREVIOUS_SECRET") && !variable("FORMSHIFT_SECRET"))
        return fs_fail(error, "FORMSHIFT_PREVIOUS_SECRET: expected FORMSHIFT_SECRET too");
    return add_variable("FORMSHIFT_SECRET", secrets, error) &&
           add_variable("FORMSHIFT_PREVIOUS_SECRET", secrets, error);
}

bool fs_secret_load(const char *path, fs_bytes *secret, fs_error *error)
{
    fs_secret_pair secrets;
    bool ok = fs_secret_pair_load(path, &secrets, error);
    *secret = secrets.current;
    return ok;
}
