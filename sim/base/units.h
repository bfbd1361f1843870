/* Conversions between units. */
#ifndef FS_BASE_UNITS_H
#define FS_BASE_UNITS_H

#include <stdint.h>

#define FS_NS_PER_US UINT64_C(1000)
#define FS_NS_PER_MS UINT64_C(1000000)
#define FS_NS_PER_S UINT64_C(1000000000)

enum { FS_US_PER_MS = 1000, FS_US_PER_S = 1000000, FS_BYTES_PER_MIB = 1024 * 1024 };

/* Rounds up, so that a short time never becomes none. */
static inline int64_t fs_ticks_of_ms(int64_t ms, int64_t tick_hz)
{
    return (ms * tick_hz + 999) / 1000;
}

#endif
