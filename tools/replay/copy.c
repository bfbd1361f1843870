#include "replay/copy.h"

#include <errno.h>
#include <string.h>

static bool fail(fs_error *error, int number)
{
    return fs_fail(error, "cannot copy the match to a temporary file: %s", strerror(number));
}

bool fs_match_copy_open(fs_match_copy *copy, fs_error *error)
{
    *copy = (fs_match_copy){.file = tmpfile()};
    return copy->file || fail(error, errno);
}

void fs_match_copy_close(fs_match_copy *copy)
{
    if (copy->file)
        fclose(copy->file);
}

static fs_bytes keep_piece(void *context)
{
    fs_match_copy *copy = context;
    fs_bytes piece = copy->original.next(copy->original.context);
    if (piece.size > 0 && fwrite(piece.data, 1, piece.size, copy->file) != piece.size)
        copy->write_error = errno;
    return piece;
}

fs_match_source fs_match_copy_fill(fs_match_copy *copy, fs_match_source original)
{
    copy->original = original;
    return (fs_match_source){keep_piece, copy};
}

bool fs_match_copy_finish(fs_match_copy *copy, fs_error *error)
{
    if (fflush(copy->file) != 0)
        copy->write_error = errno;
    return copy->write_error == 0 || fail(error, copy->write_error);
}

static fs_bytes next_chunk(void *context)
{
    fs_match_copy *copy = context;
    size_t size = fread(copy->chunk, 1, sizeof copy->chunk, copy->file);
    if (ferror(copy->file))
        copy->read_error = errno;
    return (fs_bytes){copy->chunk, size};
}

static fs_bytes nothing(void *context)
{
    (void)context;
    return (fs_bytes){0};
}

fs_match_source fs_match_copy_rewind(fs_match_copy *copy)
{
    copy->read_error = fseek(copy->file, 0, SEEK_SET) == 0 ? 0 : errno;
    return (fs_match_source){copy->read_error ? nothing : next_chunk, copy};
}
