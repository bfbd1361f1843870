#include "schema/fraction.h"

#include "schema/limits.h"

enum { EXPONENT_MAX = 400, BILLION = 1000000000 };

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* `text` is what follows the digits. */
static bool read_exponent(fs_text text, int64_t *exponent)
{
    *exponent = 0;
    if (text.size == 0)
        return true;
    if (text.bytes[0] != 'e' && text.bytes[0] != 'E')
        return false;
    size_t at = text.size > 1 && (text.bytes[1] == '-' || text.bytes[1] == '+') ? 2 : 1;
    if (at == text.size)
        return false;
    for (; at < text.size; at++) {
        if (!is_digit(text.bytes[at]) || *exponent > EXPONENT_MAX)
            return false;
        *exponent = *exponent * 10 + (text.bytes[at] - '0');
    }
    if (text.bytes[1] == '-')
        *exponent = -*exponent;
    return true;
}

bool fs_fraction_read(fs_text text, int64_t *parts)
{
    size_t end = 0;
    size_t points = 0;
    int64_t whole_digits = 0;
    for (; end < text.size && (is_digit(text.bytes[end]) || text.bytes[end] == '.'); end++) {
        points += text.bytes[end] == '.';
        whole_digits += points == 0;
    }
    int64_t exponent;
    if (points > 1 || end == points ||
        !read_exponent((fs_text){text.bytes + end, text.size - end}, &exponent))
        return false;

    int64_t sum = 0; /* In billionths. */
    int64_t power = whole_digits + exponent;
    for (size_t at = 0; at < end; at++) {
        if (text.bytes[at] == '.')
            continue;
        int64_t value = (int64_t)(text.bytes[at] - '0') * BILLION;
        if (--power > 0 && value > 0)
            return false;
        for (int64_t place = power; place < 0 && value > 0; place++)
            value /= 10;
        sum += value;
    }
    *parts = (sum * FS_FRACTION_PARTS + BILLION / 2) / BILLION;
    return sum <= BILLION;
}
