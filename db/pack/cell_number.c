#include "pack/cell_number.h"

#include <stdlib.h>
#include <string.h>

enum { NUMERAL_BYTES = 40, DIGITS_MAX = 18 };

static const char digits[] = "0123456789";

/* A number in ASCII, in parts. */
typedef struct numeral {
    bool is_negative;
    char body[NUMERAL_BYTES]; /* Digits, and the marks '.', ',' and ' '. */
    long exponent;
} numeral;

/* Takes one character, as the ASCII that it stands for. */
static char take_character(fs_text *rest)
{
    static const struct {
        const char *written;
        char meant;
    } stand_ins[] = {
        {"\xc2\xa0", ' '}, {"\xe2\x80\xaf", ' '}, {"\xe2\x80\x89", ' '}, {"\xe2\x80\x99", ' '},
        {"'", ' '},        {"\xe2\x88\x92", '-'}};
    const uint8_t *at = (const uint8_t *)rest->bytes;
    char meant = rest->bytes[0];
    size_t size = 1;
    bool is_full_width = rest->size >= 3 && at[0] == 0xef && at[1] == 0xbc;
    if (is_full_width) {
        meant = (char)(at[2] - 0x60);
        size = 3;
    }
    for (size_t i = 0; i < FS_COUNT(stand_ins); i++) {
        size_t written = strlen(stand_ins[i].written);
        if (written <= rest->size && memcmp(at, stand_ins[i].written, written) == 0) {
            meant = stand_ins[i].meant;
            size = written;
        }
    }
    *rest = (fs_text){rest->bytes + size, rest->size - size};
    return meant;
}

static bool split(fs_text cell, numeral *out)
{
    char ascii[NUMERAL_BYTES] = {0};
    size_t size = 0;
    while (cell.size > 0 && size < sizeof ascii - 1)
        ascii[size++] = take_character(&cell);
    *out = (numeral){.is_negative = ascii[0] == '-'};
    char *at = ascii + (ascii[0] == '-' || ascii[0] == '+');
    size_t body_size = strspn(at, "0123456789., ");
    if (cell.size > 0 || strspn(at, digits) == 0)
        return false;
    memcpy(out->body, at, body_size);
    at += body_size;
    if ((*at == 'e' || *at == 'E') && at[1] != '\0')
        out->exponent = strtol(at + 1, &at, 10);
    return at == ascii + size && out->exponent >= -DIGITS_MAX && out->exponent <= DIGITS_MAX;
}

/* Copies the digits, if the body is well formed with this decimal mark. Gives how many of them are
 * before the mark, or 0. */
static size_t read_digits(const char *body, char decimal_mark, char out[NUMERAL_BYTES])
{
    size_t count = strspn(body, digits);
    bool may_group = count <= 3 && body[0] != '0';
    memset(out, 0, NUMERAL_BYTES);
    memcpy(out, body, count);
    const char *at = body + count;
    for (char mark = *at; mark && mark != decimal_mark && *at == mark; at += 4, count += 3) {
        if (!may_group || strspn(at + 1, digits) != 3)
            return 0;
        memcpy(out + count, at + 1, 3);
    }
    if (*at == decimal_mark) {
        size_t decimals = strspn(++at, digits);
        memcpy(out + count, at, decimals);
        at += decimals;
    }
    return *at == '\0' ? count : 0;
}

void fs_notation_learn(fs_notation *notation, fs_text cell)
{
    numeral parts;
    char unused[NUMERAL_BYTES];
    if (!split(cell, &parts))
        return;
    bool fits_point = read_digits(parts.body, '.', unused) > 0;
    bool fits_comma = read_digits(parts.body, ',', unused) > 0;
    notation->has_decimal_point |= fits_point && !fits_comma;
    notation->has_decimal_comma |= fits_comma && !fits_point;
}

/* Or 0 if it is in doubt. Spreadsheets separate with ';' where the comma marks decimals. */
static char thousands_mark_of(const fs_notation *notation)
{
    if (notation->has_decimal_point != notation->has_decimal_comma)
        return notation->has_decimal_point ? ',' : '.';
    if (notation->has_decimal_point || !strchr(",;", notation->separator))
        return 0;
    return notation->separator == ',' ? ',' : '.';
}

bool fs_cell_number(fs_text cell, const fs_notation *notation, int64_t *number)
{
    numeral parts;
    char figures[NUMERAL_BYTES];
    if (!split(cell, &parts))
        return false;
    size_t with_point = read_digits(parts.body, '.', figures);
    size_t with_comma = read_digits(parts.body, ',', figures);
    bool uses_point = with_point > with_comma;
    if (with_point && with_comma && with_point != with_comma) {
        if (parts.exponent != 0)
            uses_point = !uses_point;
        else if (thousands_mark_of(notation) != (uses_point ? ',' : '.'))
            return false;
    }
    long whole = (long)read_digits(parts.body, uses_point ? '.' : ',', figures);
    if (whole == 0 || whole + parts.exponent > DIGITS_MAX)
        return false;
    whole += parts.exponent;
    *number = 0;
    for (long i = 0; i < NUMERAL_BYTES; i++) {
        int digit = figures[i] ? figures[i] - '0' : 0;
        if (i < whole)
            *number = *number * 10 + digit;
        else if (digit != 0)
            return false;
    }
    if (parts.is_negative)
        *number = -*number;
    return true;
}
