#include "replay/spool.h"

#include <stdlib.h>

#include "replay/copy.h"

struct fs_spool {
    fs_match_copy copy;
    fs_match_cursor *cursor; /* In place of the copy. */
    bool ok;
    fs_error error;
};

static void fill(fs_spool *spool, fs_store *store, const fs_stored_match *match)
{
    fs_match_cursor *cursor = fs_match_cursor_open(store, match);
    fs_match_source source = fs_match_copy_fill(&spool->copy, fs_match_cursor_source(cursor));
    while (spool->copy.write_error == 0 && source.next(source.context).size > 0)
        continue;
    spool->ok = fs_match_cursor_close(cursor, &spool->error);
}

fs_spool *fs_spool_open(fs_store *store, const fs_stored_match *match)
{
    fs_spool *spool = fs_alloc(sizeof *spool);
    fs_error no_room;
    if (fs_match_copy_open(&spool->copy, &no_room))
        fill(spool, store, match);
    if (!spool->copy.file || !fs_match_copy_finish(&spool->copy, &no_room))
        spool->cursor = fs_match_cursor_open(store, match);
    return spool;
}

fs_match_source fs_spool_source(fs_spool *spool)
{
    return spool->cursor ? fs_match_cursor_source(spool->cursor)
                         : fs_match_copy_rewind(&spool->copy);
}

bool fs_spool_close(fs_spool *spool, fs_error *error)
{
    if (spool->cursor)
        spool->ok = fs_match_cursor_close(spool->cursor, &spool->error);
    else if (spool->ok && spool->copy.read_error != 0)
        spool->ok =
            fs_fail(&spool->error, "a temporary file: %s", strerror(spool->copy.read_error));
    bool ok = spool->ok;
    if (!ok)
        *error = spool->error;
    fs_match_copy_close(&spool->copy);
    free(spool);
    return ok;
}
