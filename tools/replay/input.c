#include "replay/input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct fs_match_input {
    const char *path;
    FILE *stream;
    int read_error;
    size_t unread; /* Of the chunk. */
    uint8_t chunk[32 * 1024];

    fs_store *store;
    fs_match_cursor *cursor;
};

static void read_chunk(fs_match_input *input)
{
    input->unread = fread(input->chunk, 1, sizeof input->chunk, input->stream);
    if (ferror(input->stream))
        input->read_error = errno;
}

static fs_bytes next_chunk(void *context)
{
    fs_match_input *input = context;
    if (input->unread == 0 && input->read_error == 0)
        read_chunk(input);
    fs_bytes chunk = {input->chunk, input->unread};
    input->unread = 0;
    return chunk;
}

static bool open_file(fs_match_input *input, fs_error *error)
{
    input->stream = fopen(input->path, "rb");
    if (input->stream)
        read_chunk(input);
    if (!input->stream || input->read_error != 0)
        return fs_fail(error, "%s: %s", input->path,
                       strerror(input->stream ? input->read_error : errno));
    return !fs_bytes_start_with((fs_bytes){input->chunk, input->unread}, "SQLite format 3") ||
           fs_fail(error, "%s: this is a database; put --db before it", input->path);
}

static bool count_match(void *count, const fs_stored_match *match)
{
    (void)match;
    return ++*(size_t *)count < 2;
}

bool fs_match_input_check_id(fs_store *store, const char *database, const char *id, fs_error *error)
{
    size_t count = 0;
    return fs_matches_list(store, id, count_match, &count, error) &&
           (count == 1 ||
            fs_fail(error,
                    "%s: %s match has an id that starts with \"%s\" (see `formshift replay list`)",
                    database, count ? "more than one" : "no", id));
}

static bool open_cursor(void *context, const fs_stored_match *match)
{
    fs_match_input *input = context;
    input->cursor = fs_match_cursor_open(input->store, match);
    return false;
}

static bool open_stored(fs_match_input *input, const char *database, const char *id,
                        fs_error *error)
{
    input->store = fs_store_open(database, FS_STORE_READ, error);
    return input->store && fs_match_input_check_id(input->store, database, id, error) &&
           fs_matches_list(input->store, id, open_cursor, input, error) &&
           (input->cursor || fs_fail(error, "%s: the match has just been removed", database));
}

fs_match_input *fs_match_input_open(const char *name, const char *database, fs_error *error)
{
    fs_match_input *input = fs_alloc(sizeof *input);
    input->path = name;
    if (database ? open_stored(input, database, name, error) : open_file(input, error))
        return input;
    fs_error ignored;
    fs_match_input_close(input, &ignored);
    return NULL;
}

fs_match_source fs_match_input_source(fs_match_input *input)
{
    return input->cursor ? fs_match_cursor_source(input->cursor)
                         : (fs_match_source){next_chunk, input};
}

bool fs_match_input_close(fs_match_input *input, fs_error *error)
{
    bool ok = (!input->cursor || fs_match_cursor_close(input->cursor, error)) &&
              (input->read_error == 0 ||
               fs_fail(error, "%s: %s", input->path, strerror(input->read_error)));
    if (input->stream)
        fclose(input->stream);
    fs_store_close(input->store);
    free(input);
    return ok;
}
