/* Hexadecimal, for values too wide to survive JSON or JavaScript as numbers. */
#ifndef FS_DATA_HEX_H
#define FS_DATA_HEX_H

#include <stddef.h>
#include <stdint.h>

/* `out` takes 2 * size + 1 characters. */
static inline void fs_hex(const uint8_t *bytes, size_t size, char *out)
{
    for (size_t i = 0; i < size; i++) {
        *out++ = "0123456789abcdef"[bytes[i] >> 4];
        *out++ = "0123456789abcdef"[bytes[i] & 15];
    }
    *out = '\0';
}

#endif
