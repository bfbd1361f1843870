#include "run.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"

run_state run;

uint32_t roll(size_t sides)
{
    return fs_random_below(&run.random, (uint32_t)sides);
}

bool chance(size_t one_in)
{
    return roll(one_in) == 0;
}

int32_t between(int32_t low, int32_t high)
{
    return low + (int32_t)roll((size_t)high - (size_t)low + 1);
}

uint64_t ms_between(int32_t low_ms, int32_t high_ms)
{
    return (uint64_t)low_ms * MS +
           fs_random_next(&run.random) % ((uint64_t)(high_ms - low_ms) * MS + 1);
}

void roll_bytes(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)roll(256);
}

/* For the keys and masks of WebSocket clients. Every mask is the same, so that one drawn ahead of
 * its use cannot carry anything from one run into the next. */
/* NOLINTBEGIN(*-reserved-*): the linker chooses the name. */
int __wrap_RAND_bytes(unsigned char *bytes, int size);
int __wrap_RAND_bytes(unsigned char *bytes, int size)
{
    static const uint8_t mask[] = {0x3d, 0xa6, 0x51, 0xf8};
    for (size_t i = 0; i < (size_t)size; i++)
        bytes[i] = mask[i % sizeof mask];
    return 1;
}
/* NOLINTEND(*-reserved-*) */

void run_trace(fs_bytes bytes)
{
    uint64_t hash = fs_text_hash((fs_text){(const char *)bytes.data, bytes.size});
    run.trace = fs_mix(fs_mix(run.trace + run.now_ns) ^ hash);
}

static void print_line(const char *format, va_list arguments)
{
    fprintf(stderr, "%9.4f s  ", (double)run.now_ns / (double)SECONDS);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void narrate(const char *format, ...)
{
    if (!run.is_verbose)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    abort();
}
