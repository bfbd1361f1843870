#include "disk/file.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>

#include "disk/path.h"

bool fs_file_read_stream(FILE *stream, const char *name, fs_buffer *out, fs_error *error)
{
    uint8_t chunk[16384];
    while (!feof(stream) && !ferror(stream)) {
        size_t size = fread(chunk, 1, sizeof chunk, stream);
        if (out->size + size > FS_FILE_BYTES_MAX)
            return fs_fail(error, "%s: larger than the limit of %d MiB", name,
                           FS_FILE_BYTES_MAX >> 20);
        fs_buffer_append(out, chunk, size);
    }
    return !ferror(stream) || fs_file_fail(name, error);
}

bool fs_file_read(const char *path, fs_buffer *out, fs_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fs_file_fail(path, error);
    bool ok = fs_file_read_stream(stream, path, out, error);
    fclose(stream);
    return ok;
}

bool fs_file_to_utf8(fs_buffer *text, const char *name, fs_error *error)
{
    if (fs_bytes_start_with(fs_buffer_bytes(text), "\xef\xbb\xbf"))
        fs_buffer_drop_front(text, 3);
    if (!fs_bytes_start_with(fs_buffer_bytes(text), "\xff\xfe") &&
        !fs_bytes_start_with(fs_buffer_bytes(text), "\xfe\xff"))
        return true;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return fs_fail(error, "%s: this system cannot read UTF-16; save it as UTF-8", name);
    fs_buffer converted = {0};
    char *in = (char *)text->data;
    size_t in_left = text->size;
    size_t out_left = 2 * text->size;
    char *out = (char *)fs_buffer_extend(&converted, out_left);
    bool ok = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    iconv_close(converter);
    converted.size -= out_left;
    fs_buffer_free(text);
    *text = converted;
    return ok || fs_fail(error, "%s: it starts as UTF-16 but is not; save it as UTF-8", name);
}
