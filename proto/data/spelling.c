#include "data/spelling.h"

#include <string.h>

static bool continues_a_letter(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static fs_text after_letter(fs_text text)
{
    size_t size = text.size > 0;
    while (size < text.size && continues_a_letter(text.bytes[size]))
        size++;
    return size ? (fs_text){text.bytes + size, text.size - size} : text;
}

static int folded(char byte)
{
    if (byte == ' ' || byte == '-')
        return '_';
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static bool start_alike(fs_text a, fs_text b)
{
    size_t size = a.size - after_letter(a).size;
    return size > 0 && size <= b.size && folded(a.bytes[0]) == folded(b.bytes[0]) &&
           memcmp(a.bytes + 1, b.bytes + 1, size - 1) == 0;
}

static void skip_common_start(fs_text *a, fs_text *b)
{
    while (start_alike(*a, *b)) {
        *a = after_letter(*a);
        *b = after_letter(*b);
    }
}

/* An edit adds, drops or changes a letter, or swaps two. */
static bool is_within(fs_text a, fs_text b, int edits)
{
    skip_common_start(&a, &b);
    if (a.size == 0 && b.size == 0)
        return true;
    if (edits == 0)
        return false;
    fs_text a_rest = after_letter(a);
    fs_text b_rest = after_letter(b);
    return is_within(a_rest, b_rest, edits - 1) || is_within(a_rest, b, edits - 1) ||
           is_within(a, b_rest, edits - 1) ||
           (start_alike(a, b_rest) && start_alike(a_rest, b) &&
            is_within(after_letter(a_rest), after_letter(b_rest), edits - 1));
}

/* As "range" does of "range_mm". */
static bool lacks_only_a_unit(fs_text written, fs_text candidate)
{
    skip_common_start(&written, &candidate);
    return written.size == 0 && candidate.size > 0 && candidate.bytes[0] == '_';
}

fs_spelling fs_spelling_of(fs_text written)
{
    size_t letters = 0;
    for (fs_text rest = written; rest.size > 0; rest = after_letter(rest))
        letters++;
    /* Any short word is a few edits from any other. */
    return (fs_spelling){.written = written, .edits_max = (letters >= 2) + (letters >= 6)};
}

void fs_spelling_consider(fs_spelling *spelling, fs_text candidate)
{
    while (spelling->edits_max >= 0 &&
           is_within(spelling->written, candidate, spelling->edits_max)) {
        spelling->meant = candidate;
        spelling->edits_max--;
    }
    if (!spelling->meant.bytes && lacks_only_a_unit(spelling->written, candidate))
        spelling->meant = candidate;
}

void fs_spelling_append(const fs_spelling *spelling, fs_error *error)
{
    if (spelling->meant.bytes)
        fs_error_append(error, "; did you mean \"%.*s\"?", FS_QUOTE_ARGS(spelling->meant));
}
