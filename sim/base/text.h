/* UTF-8 text: slices, short owned labels, and the checks that keep users' text harmless. */
#ifndef FS_BASE_TEXT_H
#define FS_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

enum { FS_NAME_BYTES_MAX = 64, FS_PATH_BYTES_MAX = 255 };

/* Text that someone else owns. It need not end in a NUL. */
typedef struct fs_text {
    const char *bytes;
    size_t size;
} fs_text;

/* The two arguments of a "%.*s". */
#define FS_TEXT_ARGS(text) (int)(text).size, (text).bytes ? (text).bytes : ""

/* A name held by value, with its hash ready for the checksum. */
typedef struct fs_label {
    uint64_t hash;
    char text[FS_NAME_BYTES_MAX + 1];
} fs_label;

/* The same, for a path or a short message. */
typedef struct fs_phrase {
    uint64_t hash;
    char text[FS_PATH_BYTES_MAX + 1];
} fs_phrase;

/* NULL gives the absent text, whose bytes are NULL. */
fs_text fs_text_of(const char *string);
int fs_text_compare(fs_text a, fs_text b);

/* Without measuring `string`, since most comparisons end at the first byte. */
static inline bool fs_text_is(fs_text text, const char *string)
{
    if (!string)
        return text.size == 0;
    for (size_t i = 0; i < text.size; i++)
        if (string[i] != text.bytes[i] || string[i] == '\0')
            return false;
    return string[text.size] == '\0';
}

/* The empty text hashes to 0. */
uint64_t fs_text_hash(fs_text text);
/* The copy ends in a NUL. */
fs_text fs_text_copy(fs_arena *arena, fs_text text);
/* The three strings joined, in the arena. */
const char *fs_string_join(fs_arena *arena, const char *first, const char *second,
                           const char *third);
fs_label fs_label_of(fs_text text);
fs_phrase fs_phrase_of(fs_text text);

/* Reads a whole number such as 400, +400, 400.0 or 0x190. */
bool fs_text_to_number(fs_text text, int64_t *number);
/* Reads digits, up to 2^64 - 1. */
bool fs_text_to_bits(fs_text text, uint64_t *bits);

/* Valid UTF-8 with nothing that could steer a terminal or reorder a line of a log. */
bool fs_text_is_clean(fs_text text);
/* Replaces with '?' each byte that keeps `string` from being clean. */
void fs_string_make_clean(char *string);

#endif
