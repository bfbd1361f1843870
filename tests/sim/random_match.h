/* A match in which a seed picks everything: rules, tick rate, limits and commands. */
#ifndef FS_TESTS_SIM_RANDOM_MATCH_H
#define FS_TESTS_SIM_RANDOM_MATCH_H

#include "random_commands.h"
#include "support/story.h"

enum { RANDOM_COMMANDS_MAX = 48 };

typedef struct random_match {
    uint64_t seed;
    fs_revision *revision;
    fs_world *world;
    command_source source;
    fs_command commands[RANDOM_COMMANDS_MAX]; /* Of the last step. */
    size_t command_count;
} random_match;

/* Matches of one seed differ only in what `looks_seed` picks of their pack. */
random_match random_match_begin_with_looks(uint64_t seed, uint64_t looks_seed);
/* Picks the next step's commands, for a test that does the stepping itself. */
void random_match_draw(random_match *match);
fs_events random_match_step(random_match *match);
void random_match_end(random_match *match);

static inline random_match random_match_begin(uint64_t seed)
{
    return random_match_begin_with_looks(seed, seed);
}

/* Lets `end_match` be drawn. Until then it never is, since nothing is obeyed after it. */
static inline void random_match_wind_up(random_match *match)
{
    match->source.weights[FS_COMMAND_END_MATCH] = 200;
}

/* Fails the test with what is needed to run it again. Passing is silent, and so quick. */
static inline void random_match_require(const random_match *match, bool holds,
                                        const fs_error *error)
{
    if (!holds)
        ck_abort_msg("seed %llu, after %d ticks: %s", (unsigned long long)match->seed,
                     match->world->counters.tick, error->message);
}

#endif
