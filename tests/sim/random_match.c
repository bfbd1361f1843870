#include "random_match.h"

#include "random_pack.h"

random_match random_match_begin_with_looks(uint64_t seed, uint64_t looks_seed)
{
    static const uint32_t wild_percents[] = {0, 3, 15, 0, 3, 40, 15, 100};
    static const int32_t tick_rates[] = {1, 10, 10, 13, 30, 60, 60, 240, FS_TICK_HZ_MAX};
    random_match match = {.seed = seed, .source = command_source_of(seed)};
    uint64_t *random = &match.source.random;
    int32_t tick_hz = tick_rates[fs_random_below(random, FS_COUNT(tick_rates))];
    match.revision =
        random_pack((pack_recipe){.seed = seed,
                                  .looks_seed = looks_seed,
                                  .tick_hz = tick_hz,
                                  .wild_percent = wild_percents[seed % FS_COUNT(wild_percents)]});

    fs_world_def def = fs_world_def_default(&match.revision->rules);
    def.seed = seed;
    def.tick_hz = tick_hz;
    def.entities_max = random_between(random, 1, 14);
    if (one_in(random, 4)) {
        def.attacks_max = random_between(random, 1, 3);
        def.rows_max = random_between(random, 1, 6);
    }
    match.world = fs_world_create(&def);
    return match;
}

void random_match_draw(random_match *match)
{
    uint64_t *random = &match->source.random;
    match->command_count = fs_random_below(random, one_in(random, 32) ? RANDOM_COMMANDS_MAX : 4);
    for (size_t i = 0; i < match->command_count; i++)
        match->commands[i] = random_command(&match->source, match->world);
}

fs_events random_match_step(random_match *match)
{
    random_match_draw(match);
    return fs_world_step(match->world, match->commands, match->command_count);
}

void random_match_end(random_match *match)
{
    fs_world_destroy(match->world);
    fs_revision_destroy(match->revision);
}
