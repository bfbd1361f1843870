/* Random packs, made from the rules' layouts so that a new field is covered at once. */
#ifndef FS_TESTS_SIM_RANDOM_PACK_H
#define FS_TESTS_SIM_RANDOM_PACK_H

#include "record/revision.h"

typedef struct pack_recipe {
    uint64_t seed;
    uint64_t looks_seed; /* Picks only assets, hooks, colours, scales and the like. */
    int32_t tick_hz;     /* Most durations are a few of its ticks. */
    /* The share of numbers drawn from their whole range, and not from what makes a lively fight. */
    uint32_t wild_percent;
} pack_recipe;

/* It has passed the checks that any pack must. */
fs_revision *random_pack(pack_recipe recipe);

#endif
