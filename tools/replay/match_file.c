#include "replay/match_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "disk/path.h"
#include "record/record.h"

static bool holds_something_else(const char *path)
{
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    uint8_t start[FS_RECORD_HEADER_BYTES - 1];
    fs_bytes bytes = {start, fread(start, 1, sizeof start, stream)};
    fclose(stream);
    fs_record record;
    fs_error ignored;
    return fs_record_take(&bytes, &record, &ignored) == FS_RECORD_DAMAGED;
}

bool fs_match_file_create(fs_match_file *file, const char *path, fs_error *error)
{
    if (strcmp(path, "-") == 0)
        return fs_fail(error,
                       "expected the name of a file for the match; for stdout, give /dev/stdout");
    if (holds_something_else(path))
        return fs_fail(error, "%s: it exists and is not a match, so it will not be replaced", path);
    *file = (fs_match_file){.path = path, .stream = fopen(path, "wb")};
    return file->stream || fs_file_fail(path, error);
}

bool fs_match_file_write(void *context, fs_bytes bytes)
{
    fs_match_file *file = context;
    if (file->write_error == 0 && bytes.size > 0 &&
        fwrite(bytes.data, bytes.size, 1, file->stream) != 1)
        file->write_error = errno;
    return file->write_error == 0;
}

bool fs_match_file_close(fs_match_file *file, fs_error *error)
{
    if (fclose(file->stream) != 0 && file->write_error == 0)
        file->write_error = errno;
    return file->write_error == 0 ||
           fs_fail(error, "%s: %s", file->path, strerror(file->write_error));
}
