/* What holds whatever the rules and the commands. A test's index is its seed. */
#include <stdlib.h>

#include "direct.h"
#include "random_match.h"
#include "same_world.h"
#include "witness.h"
#include "world/invariants.h"

enum { SEEDS = 64, TICKS = 600 };

TEST_EACH(any_stream_keeps_the_invariants_and_explains_itself, seed, 2 * SEEDS)
{
    random_match match = random_match_begin(seed);
    witness *seen = fs_alloc(sizeof *seen);
    fs_error error;
    for (int tick = 0; tick < TICKS; tick++) {
        fs_events events = random_match_step(&match);
        random_match_require(&match, fs_invariants_check(match.world, &error), &error);
        random_match_require(&match, witness_tick(seen, events, match.world, &error), &error);
    }
    /* With everyone gone, nothing may be left open. */
    const fs_pool *entities = &match.world->pools[FS_ENTITIES];
    while (entities->count > 0) {
        const fs_entity *first = fs_pool_row(entities, 0);
        fs_events events = direct_do(match.world, first->id, "any despawn");
        random_match_require(&match, witness_tick(seen, events, match.world, &error), &error);
    }
    ck_assert_msg(seen->unfinished_attacks == 0, "seed %d: an attack never finished", seed);
    free(seen);
    random_match_end(&match);
}

/* A loaded world has no spare room from earlier ticks, so this also holds each tick to what
 * fs_world_reserve allowed for it. */
TEST_EACH(save_load_step_equals_step, seed, SEEDS)
{
    random_match match = random_match_begin(seed);
    fs_error error;
    for (int tick = 0; tick < TICKS; tick++) {
        fs_world *twin = save_and_load(match.world, &error);
        random_match_require(&match, twin != NULL, &error);
        fs_events events = random_match_step(&match);
        fs_events twin_events = direct_step(twin, match.commands, match.command_count);
        random_match_require(&match, same_events(events, twin_events, &error), &error);
        random_match_require(&match, same_worlds(match.world, twin, &error), &error);
        fs_world_destroy(twin);
    }
    random_match_end(&match);
}

TEST_EACH(a_refused_command_is_as_good_as_none, seed, SEEDS / 4)
{
    random_match match = random_match_begin(seed);
    fs_error error;
    int refusals = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        random_match_step(&match);
        fs_world *asked = save_and_load(match.world, &error);
        fs_world *left_alone = save_and_load(match.world, &error);
        random_match_require(&match, asked && left_alone, &error);
        fs_command command = random_command(&match.source, match.world);
        command.seq = 0; /* Even a refused command is acknowledged. */
        if (count_events(direct_step(asked, &command, 1), FS_EVENT_REJECTED) > 0) {
            refusals++;
            direct_step(left_alone, NULL, 0);
            random_match_require(&match, same_worlds(asked, left_alone, &error), &error);
        }
        fs_world_destroy(asked);
        fs_world_destroy(left_alone);
    }
    ck_assert_int_gt(refusals, 0);
    random_match_end(&match);
}

/* Without this the tests above could pass on streams in which nothing happens. */
TEST(the_streams_reach_the_rare_events)
{
    static const fs_event_type rare[] = {
        FS_EVENT_FORM_CHANGED, FS_EVENT_SWITCH_INTERRUPTED, FS_EVENT_MISSED, FS_EVENT_REVIVED,
        FS_EVENT_UNLOCKED,     FS_EVENT_ATTACK_SIGNALED,    FS_EVENT_MOVED,  FS_EVENT_DESPAWNED};
    size_t counts[FS_COUNT(rare)] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_match match = random_match_begin(seed);
        for (int tick = 0; tick < TICKS; tick++) {
            fs_events events = random_match_step(&match);
            for (size_t i = 0; i < FS_COUNT(rare); i++)
                counts[i] += count_events(events, rare[i]);
        }
        random_match_end(&match);
    }
    for (size_t i = 0; i < FS_COUNT(rare); i++)
        ck_assert_msg(counts[i] >= 20, "only %zu of %s", counts[i], fs_event_layout(rare[i])->name);
}
