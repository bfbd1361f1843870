/* Random commands, legal or not, made from their layouts so that a new one is covered at once. */
#ifndef FS_TESTS_SIM_RANDOM_COMMANDS_H
#define FS_TESTS_SIM_RANDOM_COMMANDS_H

#include "base/hash.h"
#include "world/world.h"

static inline bool one_in(uint64_t *random, uint32_t odds)
{
    return fs_random_below(random, odds) == 0;
}

static inline int32_t random_between(uint64_t *random, int64_t low, int64_t high)
{
    return (int32_t)(low + (int64_t)(fs_random_next(random) % (uint64_t)(high - low + 1)));
}

typedef struct command_source {
    uint64_t random;
    /* Each stream has its own mix, or frequent switches would cancel nearly every attack. */
    uint32_t weights[FS_COMMAND_COUNT];
} command_source;

command_source command_source_of(uint64_t seed);
/* Its arguments are in range, as a step requires, but the world may well refuse it. */
fs_command random_command(command_source *source, const fs_world *world);
/* For an INT, BOOL or ENUM: often small, and often at an end of the range. */
int32_t random_number(uint64_t *random, const fs_field *field);

#endif
