#include "store/match_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/path.h"

enum { CHUNK_BYTES = 64 * 1024 };

static char *path_in(fs_buffer *path, const char *folder, const char *prefix, fs_text id,
                     const char *suffix)
{
    fs_buffer_print(path, "%s/%s%.*s%s", folder, prefix, FS_TEXT_ARGS(id), suffix);
    return (char *)path->data;
}

static bool make_folder(const char *folder, fs_error *error)
{
    fs_buffer copy = {0};
    fs_buffer_print(&copy, "%s/", folder);
    char *path = (char *)copy.data;
    bool ok = true;
    for (char *slash = strchr(path + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST ||
             fs_file_fail(path, error);
        *slash = '/';
    }
    fs_buffer_free(&copy);
    return ok;
}

bool fs_match_folder_check(const char *folder, fs_error *error)
{
    fs_buffer path = {0};
    char *trial = path_in(&path, folder, ".trial-XXXXXX", (fs_text){0}, "");
    bool ok = make_folder(folder, error);
    int file = ok ? mkstemp(trial) : -1;
    if (file >= 0) {
        close(file);
        unlink(trial);
    } else if (ok) {
        ok = fs_file_fail(folder, error);
    }
    fs_buffer_free(&path);
    return ok || fs_fail_in(error, "cannot write to the export folder: ");
}

/* The database is let go of for each write, which on a network's folder may take any time. */
static bool copy_match(fs_match_cursor *cursor, FILE *stream)
{
    fs_match_source source = fs_match_cursor_source(cursor);
    fs_buffer chunk = {0};
    bool ok = true;
    for (bool is_last = false; ok && !is_last;) {
        fs_bytes piece = source.next(source.context);
        is_last = piece.size == 0;
        fs_buffer_append(&chunk, piece.data, piece.size);
        if (!is_last && chunk.size < CHUNK_BYTES)
            continue;
        fs_match_cursor_let_go(cursor);
        ok = chunk.size == 0 || fwrite(chunk.data, chunk.size, 1, stream) == 1;
        chunk.size = 0;
    }
    fs_buffer_free(&chunk);
    return ok;
}

static bool write_draft(const char *draft, fs_store *store, const fs_stored_match *match,
                        fs_error *error)
{
    unlink(draft); /* A killed server may have left one. */
    FILE *stream = fopen(draft, "wbx");
    if (!stream)
        return fs_file_fail(draft, error);
    fs_match_cursor *cursor = fs_match_cursor_open(store, match);
    bool ok = (copy_match(cursor, stream) && fflush(stream) == 0 && fsync(fileno(stream)) == 0) ||
              fs_file_fail(draft, error);
    ok = fs_match_cursor_close(cursor, error) && ok;
    if (fclose(stream) != 0 && ok)
        ok = fs_file_fail(draft, error);
    return ok;
}

/* The server makes every id, but anyone can edit a database. */
static bool is_id(fs_text id)
{
    for (size_t i = 0; i < id.size; i++)
        if (id.bytes[i] == '\0' || !strchr("0123456789abcdef-", id.bytes[i]))
            return false;
    return id.size == FS_MATCH_ID_CHARS;
}

bool fs_match_folder_write(const char *folder, fs_store *store, const fs_stored_match *match,
                           fs_error *error)
{
    if (!is_id(match->id))
        return fs_fail(error, "\"%.*s\" is not a match's id", FS_QUOTE_ARGS(match->id));
    fs_buffer paths[2] = {{0}};
    const char *draft = path_in(&paths[0], folder, ".", match->id, ".tmp");
    const char *final = path_in(&paths[1], folder, "", match->id, ".fsr");
    bool ok = make_folder(folder, error) && write_draft(draft, store, match, error) &&
              (rename(draft, final) == 0 || fs_file_fail(final, error));
    if (!ok)
        unlink(draft);
    fs_buffer_free(&paths[0]);
    fs_buffer_free(&paths[1]);
    return ok && fs_folder_sync(folder, error);
}
