/* Integer mixing and the seeded generator. Recorded matches depend on every constant here. */
#ifndef FS_BASE_HASH_H
#define FS_BASE_HASH_H

#include <stdint.h>

#define FS_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64's finaliser: a bijection in which each input bit reaches each output bit. */
static inline uint64_t fs_mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static inline uint64_t fs_random_next(uint64_t *state)
{
    *state += FS_GOLDEN_RATIO;
    return fs_mix(*state);
}

/* From 0 to bound - 1. The bias is below one part in 2^32. */
static inline uint32_t fs_random_below(uint64_t *state, uint32_t bound)
{
    return (uint32_t)(fs_random_next(state) % bound);
}

#endif
