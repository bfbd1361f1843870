#include "fuzz/mutate.h"

#include <ctype.h>
#include <inttypes.h>

#include "data/decode.h"
#include "data/encode.h"
#include "fuzz/parts.h"

static const int64_t limits[] = {
    0,           2,         100,           256,           FS_LEVEL_MAX,    FS_PERCENT_MAX,
    65536,       FS_MS_MAX, FS_ANGLE_FULL, FS_LENGTH_MAX, FS_AMOUNT_MAX,   FS_COORDINATE_MAX,
    FS_TICK_MAX, INT32_MAX, UINT32_MAX,    FS_ROWS_MAX,   FS_ENTITIES_MAX, INT64_MAX - 1};

static const char *const odd_words[] = {"null",        "true",        "[]",      "{}",    "\"\"",
                                        "0.5",         "1e38",        "-1e308",  "1e-40", "-0.0",
                                        "\"\\u001b\"", "\"\\u0000\"", "\xc2\x9b"};

static size_t draw(uint64_t *seed, size_t count)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(*seed >> 33) % count;
}

/* A small one, or one at or beside a limit. */
static int64_t draw_number(uint64_t *seed)
{
    if (draw(seed, 3) == 0)
        return (int64_t)draw(seed, 20);
    int64_t number = limits[draw(seed, FS_COUNT(limits))];
    number += (int64_t)draw(seed, 3) - 1;
    return draw(seed, 4) == 0 ? -number : number;
}

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte == '-' || byte == '.';
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

/* The run of such bytes at or after a random place. */
static fs_bytes draw_run(fs_bytes input, uint64_t *seed, bool (*belongs)(uint8_t byte))
{
    size_t start = draw(seed, input.size);
    while (start < input.size && !belongs(input.data[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(input.data[start - 1]))
        start--;
    while (end < input.size && belongs(input.data[end]))
        end++;
    return (fs_bytes){input.data + start, end - start};
}

static fuzz_edit edit_of(fs_bytes input, fs_bytes replaced)
{
    return (fuzz_edit){.at = (size_t)(replaced.data - input.data), .size = replaced.size};
}

static fuzz_edit change_a_line(fs_bytes input, uint64_t *seed)
{
    fuzz_edit edit = edit_of(input, draw_run(input, seed, is_in_line));
    if (draw(seed, 2) == 0) {
        fs_bytes added = draw_run(input, seed, is_in_line);
        fs_buffer_append(&edit.bytes, added.data, added.size);
        fs_buffer_append(&edit.bytes, "\n", 1);
        edit.size = 0;
    }
    return edit;
}

fuzz_edit fuzz_mutate_text(fs_bytes input, uint64_t seed)
{
    if (draw(&seed, 5) == 0)
        return change_a_line(input, &seed);
    fs_bytes word = draw_run(input, &seed, is_in_word);
    /* Words are longer than numbers, and so are drawn more often than they deserve. */
    for (size_t tries = draw(&seed, 12); tries > 0 && word.size > 0 && isalpha(*word.data); tries--)
        word = draw_run(input, &seed, is_in_word);
    fuzz_edit edit = edit_of(input, word);
    if (draw(&seed, 6) == 0) {
        fs_buffer_print(&edit.bytes, "%s", odd_words[draw(&seed, FS_COUNT(odd_words))]);
    } else if (word.size > 0 && !isalpha(*word.data)) {
        fs_buffer_print(&edit.bytes, "%" PRId64, draw_number(&seed));
    } else {
        fs_bytes other = draw_run(input, &seed, is_in_word);
        fs_buffer_append(&edit.bytes, other.data, other.size);
    }
    return edit;
}

/* What would be a value if one began at a random place. It may be empty. */
static fs_bytes draw_value(fs_bytes input, uint64_t *seed)
{
    size_t at = draw(seed, input.size);
    /* A letter is most likely inside text, whose header comes before it. */
    while (at > 0 && (islower(input.data[at]) || input.data[at] == '_'))
        at--;
    fs_bytes_skip(&input, at);
    fs_bytes rest = input;
    fs_decoder decoder = {0};
    fs_decode_next(&decoder, &rest, &(msgpack_object){0}, &(fs_error){0});
    fs_decoder_free(&decoder);
    return (fs_bytes){input.data, input.size - rest.size};
}

/* With the mark that follows it. */
static fs_bytes draw_part(fs_bytes input, uint64_t *seed)
{
    const uint8_t *inside = input.data + draw(seed, input.size);
    fs_bytes part = input;
    while (input.data <= inside)
        fuzz_take_part(&input, &part);
    return (fs_bytes){part.data, (size_t)(input.data - part.data)};
}

fuzz_edit fuzz_mutate_msgpack(fs_bytes input, uint64_t seed)
{
    enum { DROP_PART, REPEAT_PART, COPY_VALUE, NIL, KINDS = 10 };
    size_t kind = draw(&seed, KINDS);
    fs_bytes (*draw_piece)(fs_bytes, uint64_t *) = kind < COPY_VALUE ? draw_part : draw_value;
    fuzz_edit edit = edit_of(input, draw_piece(input, &seed));
    if (kind == REPEAT_PART || kind == COPY_VALUE) {
        fs_bytes other = draw_piece(input, &seed);
        fs_buffer_append(&edit.bytes, other.data, other.size);
        edit.size = kind == REPEAT_PART ? 0 : edit.size;
    } else if (kind == NIL) {
        fs_encode_nil(&edit.bytes);
    } else if (kind != DROP_PART) {
        fs_encode_int(&edit.bytes, draw_number(&seed));
    }
    return edit;
}
