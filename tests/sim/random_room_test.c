/* A step allocates nothing, and lacking room never shows. A test's index is its seed. */
#include <stdlib.h>

#include "random_match.h"
#include "same_world.h"
#include "world/storage.h"

enum { SEEDS = 32, TICKS = 300 };

/* The linker sends the whole program's calls through these: see tests/CMakeLists.txt. */
static size_t allocator_calls;
#define COUNTED(result, name, parameters, call)                                                    \
    result real_##name parameters __asm__("__real_" #name);                                        \
    result counted_##name parameters __asm__("__wrap_" #name);                                     \
    result counted_##name parameters                                                               \
    {                                                                                              \
        allocator_calls++;                                                                         \
        call;                                                                                      \
    }
COUNTED(void *, malloc, (size_t size), return real_malloc(size))
COUNTED(void *, calloc, (size_t count, size_t size), return real_calloc(count, size))
COUNTED(void *, realloc, (void *memory, size_t size), return real_realloc(memory, size))
COUNTED(void, free, (void *memory), real_free(memory))
/* It allocates within the C library, where the linker cannot see. */
COUNTED(void, qsort,
        (void *items, size_t count, size_t size, int (*compare)(const void *, const void *)),
        real_qsort(items, count, size, compare))

TEST(trying_a_step_never_calls_the_allocator)
{
    size_t calls_to_reserve = 0;
    size_t failed_tries = 0;
    size_t flight_moments = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_match match = random_match_begin(seed);
        for (int tick = 0; tick < TICKS; tick++) {
            random_match_draw(&match);
            for (bool has_run = false; !has_run; failed_tries += !has_run) {
                fs_events events;
                allocator_calls = 0;
                fs_world_reserve(match.world, match.commands, match.command_count);
                calls_to_reserve += allocator_calls;
                allocator_calls = 0;
                has_run =
                    fs_world_try_step(match.world, match.commands, match.command_count, &events);
                if (allocator_calls > 0)
                    ck_abort_msg("seed %d: tick %d allocates", (int)seed, tick);
            }
            flight_moments += match.world->note_count;
        }
        random_match_end(&match);
    }
    ck_assert_msg(calls_to_reserve > 0, "the calls are not being counted");
    ck_assert_uint_gt(failed_tries, 0);
    ck_assert_uint_gt(flight_moments, 500);
}

/* Steps a copy that has no spare room beside the match. Gives what only the copy lacked. */
static uint32_t step_beside_a_cramped_copy(random_match *match)
{
    fs_error error;
    fs_world *cramped = save_and_load(match->world, &error);
    random_match_require(match, cramped != NULL, &error);
    random_match_draw(match);
    uint32_t lacked = 0;
    fs_events cramped_events;
    for (;;) {
        fs_world_reserve(cramped, match->commands, match->command_count);
        if (fs_world_try_step(cramped, match->commands, match->command_count, &cramped_events))
            break;
        lacked |= cramped->shortages;
        random_match_require(match, same_worlds(match->world, cramped, &error), &error);
    }

    fs_events events;
    fs_world_reserve(match->world, match->commands, match->command_count);
    if (!fs_world_try_step(match->world, match->commands, match->command_count, &events)) {
        lacked = 0;
        events = fs_world_step(match->world, match->commands, match->command_count);
    }
    random_match_require(match, same_events(events, cramped_events, &error), &error);
    random_match_require(match, same_worlds(match->world, cramped, &error), &error);
    fs_world_destroy(cramped);
    return lacked;
}

TEST(a_failed_try_changes_nothing_and_its_retry_equals_a_first_try)
{
    static const int kinds[] = {FS_LACKS_EVENTS, FS_LACKS_BLOWS, FS_LACKS_NOTES,  FS_LACKS_TEXT,
                                FS_ATTACKS,      FS_FLIGHTS,     FS_KNOWN_SKILLS, FS_STATUSES,
                                FS_CLIPS,        FS_GFX,         FS_TRAILS};
    uint32_t lacked = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_match match = random_match_begin(seed);
        for (int tick = 0; tick < TICKS; tick++)
            lacked |= step_beside_a_cramped_copy(&match);
        random_match_end(&match);
    }
    for (size_t i = 0; i < FS_COUNT(kinds); i++)
        ck_assert_msg(lacked & 1U << kinds[i], "no step lacked room of kind %d", kinds[i]);
}
