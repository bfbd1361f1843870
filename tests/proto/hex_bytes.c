#include "proto/hex_bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

fs_bytes hex_bytes(const char *format, ...)
{
    static uint8_t *kept;
    char source[1024];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(source, sizeof source, format, arguments);
    va_end(arguments);
    ck_assert_int_lt(length, sizeof source);

    uint8_t bytes[sizeof source];
    size_t size = 0;
    bool is_quoted = false;
    for (int i = 0; i < length; i++) {
        if (source[i] == '\'') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            bytes[size++] = (uint8_t)source[i];
        } else if (source[i] != ' ') {
            const char pair[] = {source[i], source[i + 1], '\0'};
            bytes[size++] = (uint8_t)strtoul(pair, NULL, 16);
            i++;
        }
    }
    /* No larger than it must be, so that ASan sees a read past the end. */
    free(kept);
    kept = memcpy(fs_alloc(size ? size : 1), bytes, size);
    return (fs_bytes){kept, size};
}
