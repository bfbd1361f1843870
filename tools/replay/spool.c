#include "replay/spool.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct fs_spool {
    FILE *copy;
    fs_match_cursor *cursor; /* In place of the copy. */
    bool ok;
    fs_error error;
    uint8_t chunk[32 * 1024];
};

static bool write_piece(void *copy, fs_bytes bytes)
{
    return fwrite(bytes.data, 1, bytes.size, copy) == bytes.size;
}

fs_spool *fs_spool_open(fs_store *store, const fs_stored_match *match)
{
    fs_spool *spool = fs_alloc(sizeof *spool);
    spool->copy = tmpfile();
    spool->ok =
        !spool->copy || fs_matches_read(store, match, write_piece, spool->copy, &spool->error);
    if (!spool->copy || ferror(spool->copy) || fseek(spool->copy, 0, SEEK_SET) != 0)
        spool->cursor = fs_match_cursor_open(store, match);
    return spool;
}

static fs_bytes next_chunk(void *context)
{
    fs_spool *spool = context;
    size_t size = spool->ok ? fread(spool->chunk, 1, sizeof spool->chunk, spool->copy) : 0;
    if (spool->ok && ferror(spool->copy))
        spool->ok = fs_fail(&spool->error, "a temporary file: %s", strerror(errno));
    return (fs_bytes){spool->chunk, size};
}

fs_match_source fs_spool_source(fs_spool *spool)
{
    return spool->cursor ? fs_match_cursor_source(spool->cursor)
                         : (fs_match_source){next_chunk, spool};
}

bool fs_spool_close(fs_spool *spool, fs_error *error)
{
    if (spool->cursor)
        spool->ok = fs_match_cursor_close(spool->cursor, &spool->error);
    bool ok = spool->ok;
    if (!ok)
        *error = spool->error;
    if (spool->copy)
        fclose(spool->copy);
    free(spool);
    return ok;
}
