#include "base/text.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"

fs_text fs_text_of(const char *string)
{
    return (fs_text){string, string ? strlen(string) : 0};
}

int fs_text_compare(fs_text a, fs_text b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.bytes, b.bytes, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

uint64_t fs_text_hash(fs_text text)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = fs_mix(hash + FS_GOLDEN_RATIO + (uint8_t)text.bytes[i]);
    return hash;
}

fs_text fs_text_copy(fs_arena *arena, fs_text text)
{
    char *copy = fs_arena_alloc(arena, text.size + 1);
    if (text.size > 0)
        memcpy(copy, text.bytes, text.size);
    return (fs_text){copy, text.size};
}

const char *fs_string_join(fs_arena *arena, const char *first, const char *second,
                           const char *third)
{
    size_t size = strlen(first) + strlen(second) + strlen(third) + 1;
    char *joined = fs_arena_alloc(arena, size);
    snprintf(joined, size, "%s%s%s", first, second, third);
    return joined;
}

fs_label fs_label_of(fs_text text)
{
    assert(text.size <= FS_NAME_BYTES_MAX);
    fs_label label = {.hash = fs_text_hash(text)};
    if (text.size > 0)
        memcpy(label.text, text.bytes, text.size);
    return label;
}

fs_phrase fs_phrase_of(fs_text text)
{
    assert(text.size <= FS_PATH_BYTES_MAX);
    fs_phrase phrase = {.hash = fs_text_hash(text)};
    if (text.size > 0)
        memcpy(phrase.text, text.bytes, text.size);
    return phrase;
}

bool fs_text_to_bits(fs_text text, uint64_t *bits)
{
    *bits = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint64_t digit = (uint64_t)(uint8_t)text.bytes[i] - '0';
        if (digit > 9 || *bits > (UINT64_MAX - digit) / 10)
            return false;
        *bits = *bits * 10 + digit;
    }
    return text.size > 0;
}

static bool hex_to_number(fs_text digits, int64_t *number)
{
    static const char alphabet[] = "0123456789abcdef0123456789ABCDEF";
    *number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        const char *digit = memchr(alphabet, digits.bytes[i], sizeof alphabet - 1);
        if (!digit || *number > INT64_MAX / 16)
            return false;
        *number = *number * 16 + (digit - alphabet) % 16;
    }
    return true;
}

bool fs_text_to_number(fs_text text, int64_t *number)
{
    if (text.size == 0)
        return false;
    if (text.size > 2 && text.bytes[0] == '0' && text.bytes[1] == 'x')
        return hex_to_number((fs_text){text.bytes + 2, text.size - 2}, number);
    bool is_negative = text.bytes[0] == '-';
    if (is_negative || text.bytes[0] == '+')
        text = (fs_text){text.bytes + 1, text.size - 1};
    const char *point = memchr(text.bytes, '.', text.size);
    fs_text whole = {text.bytes, point ? (size_t)(point - text.bytes) : text.size};
    uint64_t value;
    if (!fs_text_to_bits(whole, &value) || value > INT64_MAX)
        return false;
    for (size_t i = whole.size + 1; i < text.size; i++)
        if (text.bytes[i] != '0')
            return false;
    *number = is_negative ? -(int64_t)value : (int64_t)value;
    /* "5.000" is five thousand in much of the world, so it is not guessed at. */
    return value == 0 || whole.size > 3 || text.size != whole.size + 4;
}

static bool is_clean_code_point(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool breaks_or_reorders =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !control && !surrogate && !breaks_or_reorders && code <= 0x10ffff;
}

/* The bytes in the clean character at `at`, or 0 if there is none. */
static size_t clean_character_size(const uint8_t *at, size_t left)
{
    static const uint32_t smallest_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at[0] < 0x80)
        return is_clean_code_point(at[0]) ? 1 : 0;
    if (at[0] < 0xc0 || at[0] >= 0xf8)
        return 0;
    size_t size = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    if (size > left)
        return 0;
    uint32_t code = at[0] & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    return code >= smallest_of_size[size] && is_clean_code_point(code) ? size : 0;
}

bool fs_text_is_clean(fs_text text)
{
    for (size_t at = 0; at < text.size;) {
        size_t size = clean_character_size((const uint8_t *)text.bytes + at, text.size - at);
        if (size == 0)
            return false;
        at += size;
    }
    return true;
}

void fs_string_make_clean(char *string)
{
    size_t length = strlen(string);
    for (size_t at = 0; at < length;) {
        size_t size = clean_character_size((const uint8_t *)string + at, length - at);
        if (size == 0)
            string[at++] = '?';
        at += size;
    }
}
