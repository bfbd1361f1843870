/* Integer helpers. */
#ifndef FS_BASE_NUMBERS_H
#define FS_BASE_NUMBERS_H

#include <stdint.h>

static inline int32_t fs_clamp(int64_t value, int32_t min, int32_t max)
{
    return value < min ? min : value > max ? max : (int32_t)value;
}

#endif
