#include "pack/sound_reader.h"

#include <string.h>
#include <strings.h>

#include "disk/path.h"
#include "pack/encoding.h"

bool fs_is_sound_file(const char *path)
{
    return strcasecmp(fs_file_name(path), "sound.txt") == 0;
}

static bool is_one_of(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

/* Takes what comes before the first byte of `stops`. */
static fs_text take_until(fs_text *rest, const char *stops)
{
    fs_text taken = {rest->bytes, 0};
    while (taken.size < rest->size && !is_one_of(rest->bytes[taken.size], stops))
        taken.size++;
    *rest = (fs_text){rest->bytes + taken.size, rest->size - taken.size};
    return taken;
}

static bool skip(fs_text *rest, const char *start)
{
    size_t size = strlen(start);
    if (rest->size < size || memcmp(rest->bytes, start, size) != 0)
        return false;
    *rest = (fs_text){rest->bytes + size, rest->size - size};
    return true;
}

/* The no-break and the ideographic space look like any other in an editor. */
static const char *const blanks[] = {" ", "\t", "\xc2\xa0", "\xe3\x80\x80"};

static bool skip_blanks(fs_text *rest)
{
    size_t size_before = rest->size;
    for (size_t i = 0; i < FS_COUNT(blanks);)
        i = skip(rest, blanks[i]) ? 0 : i + 1;
    return rest->size < size_before;
}

static bool is_blank_or_comment(fs_text rest)
{
    skip_blanks(&rest);
    return rest.size == 0 || skip(&rest, "#") || skip(&rest, "//") || skip(&rest, ";");
}

static bool is_readable(fs_text line)
{
    do {
        if (!fs_text_is_clean(take_until(&line, "\t")))
            return false;
    } while (skip(&line, "\t"));
    return true;
}

/* With `has_spaces`, an unquoted field runs on to a tab, a comment or the end of the line. */
static bool take_field(fs_text *rest, bool has_spaces, fs_text *field, fs_error *error)
{
    skip_blanks(rest);
    const char *quote = skip(rest, "\"") ? "\"" : skip(rest, "'") ? "'" : NULL;
    if (quote) {
        *field = take_until(rest, quote);
        return skip(rest, quote) || fs_fail(error, "expected a closing %s", quote);
    }
    *field = (fs_text){rest->bytes, 0};
    while (rest->size > 0) {
        fs_text after = *rest;
        if (skip_blanks(&after) && (!has_spaces || is_blank_or_comment(after) ||
                                    memchr(rest->bytes, '\t', rest->size - after.size)))
            break;
        *rest = (fs_text){rest->bytes + 1, rest->size - 1};
        field->size++;
    }
    return true;
}

static bool has_any_of(fs_text text, const char *set)
{
    take_until(&text, set);
    return text.size > 0;
}

static bool read_row(fs_text rest, fs_arena *arena, fs_node *sounds, uint32_t number,
                     fs_error *error)
{
    fs_text id;
    fs_text path = {0};
    if (!take_field(&rest, false, &id, error) ||
        (!is_blank_or_comment(rest) && !take_field(&rest, true, &path, error)))
        return false;
    if (id.size == 0 && path.size == 0 && is_blank_or_comment(rest))
        return true;
    /* Another separator would otherwise become a part of the id or the path. */
    if (id.size == 0 || path.size == 0 || has_any_of(id, ",;=|:") ||
        is_one_of(path.bytes[0], ",;=|:") || !is_blank_or_comment(rest))
        return fs_fail(error, "expected an id, a tab and a path, and no other column");
    fs_node *row = fs_node_add(arena, sounds, FS_NODE_TEXT, fs_text_copy(arena, id));
    row->text = fs_text_copy(arena, path);
    row->line = number;
    return true;
}

static bool is_numbered(const fs_node *row)
{
    int64_t number;
    return fs_text_to_number(row->key, &number);
}

/* A header that says `id` or `path` may have titles above it. In another language it is known
 * only as one row of plain words above numbered rows. */
static size_t count_headings(const fs_node *sounds)
{
    const fs_node *rows = sounds->children;
    size_t count = 0;
    for (; count < sounds->count; count++) {
        const fs_node *row = &rows[count];
        if (is_numbered(row) || has_any_of(row->text, "/\\."))
            break;
        if (strcasecmp(row->key.bytes, "id") == 0 || strcasecmp(row->text.bytes, "path") == 0)
            return count + 1;
    }
    return count == 1 && sounds->count > 1 && is_numbered(&rows[1]) ? 1 : 0;
}

static bool read_rows(fs_text rest, fs_arena *arena, fs_node *sounds, fs_error *error)
{
    for (uint32_t number = 1; rest.size > 0; number++) {
        fs_text line = take_until(&rest, "\r\n");
        skip(&rest, "\r");
        skip(&rest, "\n");
        bool ok = is_readable(line) || fs_fail(error, "this line has a control character");
        if (!ok || (!is_blank_or_comment(line) && !read_row(line, arena, sounds, number, error)))
            return fs_node_blame(&(fs_node){.file = sounds->file, .line = number}, error);
    }
    for (size_t left = count_headings(sounds); left > 0; left--)
        fs_node_remove(sounds, sounds->children);
    return true;
}

bool fs_sound_read_file(const char *path, fs_arena *arena, fs_node *document, fs_error *error)
{
    fs_buffer text = {0};
    *document = (fs_node){.kind = FS_NODE_MAP, .file = path, .line = 1};
    fs_node *sounds = fs_node_add(arena, document, FS_NODE_MAP, fs_text_of("sounds"));
    bool ok = fs_file_read_text(path, &text, error) &&
              read_rows((fs_text){(const char *)text.data, text.size}, arena, sounds, error);
    fs_buffer_free(&text);
    return ok;
}
