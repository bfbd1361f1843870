/* Asks the processor for memory that is about to be used. It changes no result. */
#ifndef FS_BASE_PREFETCH_H
#define FS_BASE_PREFETCH_H

#include <stddef.h>

static inline void fs_prefetch(const void *start, size_t size)
{
#ifdef __GNUC__
    enum { CACHE_LINE_BYTES = 64 };
    for (size_t at = 0; start && at < size; at += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
#else
    (void)start;
    (void)size;
#endif
}

#endif
