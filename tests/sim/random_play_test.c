/* What holds whatever the rules and the commands. A test's index is its seed. */
#include <stdlib.h>

#include "direct.h"
#include "random_ledger.h"
#include "random_match.h"
#include "same_world.h"
#include "support/sampling.h"
#include "witness.h"
#include "world/invariants.h"

enum { SEEDS = 32, TICKS = 400 };

typedef struct audience {
    witness seen;
    ledger open;
} audience;

static void watch(audience *all, const random_match *match, fs_events events)
{
    const fs_world *world = match->world;
    fs_error error;
    random_match_require(match, fs_invariants_check(world, &error), &error);
    random_match_require(match, witness_tick(&all->seen, events, world, &error), &error);
    random_match_require(match, ledger_tick(&all->open, events, world->def.rules, &error), &error);
}

static void settle(audience *all, random_match *match)
{
    fs_world *world = match->world;
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    while (entities->count > 0) {
        const fs_entity *first = fs_pool_row(entities, 0);
        watch(all, match, direct_do(world, first->id, "any despawn"));
    }
    for (int tick = 0; tick < 100; tick++)
        watch(all, match, direct_step(world, NULL, 0));
    /* A flight may last an hour, and its GFX another. Both go by the clock, so that is put on. */
    for (int hour = 0; hour < 2; hour++) {
        world->counters.tick += fs_world_ticks_of(world, FS_MS_MAX);
        watch(all, match, direct_step(world, NULL, 0));
    }
}

TEST_EACH(any_stream_keeps_the_invariants_and_ends_what_it_starts, seed, sampled(4 * SEEDS))
{
    random_match match = random_match_begin(seed);
    audience *all = fs_alloc(sizeof *all);
    for (int tick = 0; tick < TICKS; tick++)
        watch(all, &match, random_match_step(&match));
    settle(all, &match);
    ck_assert_msg(all->open.attack_count == 0, "seed %d: an attack never finished", seed);
    ck_assert_msg(all->open.gfx_count == 0, "seed %d: a gfx never ended", seed);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        ck_assert_msg(kind == FS_KEYS || match.world->pools[kind].count == 0,
                      "seed %d: a %s is left", seed, fs_pool_layout(kind)->name);
    free(all);
    random_match_end(&match);
}

static void step_twin(const random_match *match, fs_events events, fs_world *twin)
{
    fs_error error;
    fs_events twin_events = direct_step(twin, match->commands, match->command_count);
    random_match_require(match, same_events(events, twin_events, &error), &error);
    random_match_require(match, same_worlds(match->world, twin, &error), &error);
}

TEST_EACH(save_load_step_equals_step, seed, sampled(SEEDS))
{
    random_match match = random_match_begin(seed);
    fs_error error;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == TICKS - 10)
            random_match_wind_up(&match);
        fs_world *twin = save_and_load(match.world, &error);
        random_match_require(&match, twin != NULL, &error);
        step_twin(&match, random_match_step(&match), twin);
        fs_world_destroy(twin);
    }
    random_match_end(&match);
}

static bool is_mid_cast_and_mid_flight(const fs_world *world)
{
    unsigned kinds = 0;
    FS_EACH (const fs_flight, flight, &world->pools[FS_FLIGHTS])
        kinds |= 1U << flight->is_released;
    return kinds == 3;
}

TEST(a_snapshot_taken_mid_cast_and_mid_flight_plays_out_identically)
{
    int resumed = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_match match = random_match_begin(seed);
        for (int tick = 0; tick < TICKS && !is_mid_cast_and_mid_flight(match.world); tick++)
            random_match_step(&match);
        resumed += is_mid_cast_and_mid_flight(match.world);
        fs_error error;
        fs_world *twin = save_and_load(match.world, &error);
        random_match_require(&match, twin != NULL, &error);
        for (int tick = 0; tick < 60; tick++)
            step_twin(&match, random_match_step(&match), twin);
        fs_world_destroy(twin);
        random_match_end(&match);
    }
    ck_assert_int_ge(resumed, SEEDS / 3);
}

/* It tells the command's refusal from those of the NPCs' own commands. */
enum { MARKED_SEQ = 9 };

static bool refuses_the_marked(fs_events events)
{
    for (const fs_event *event = events.items; event < events.items + events.count; event++)
        if (event->type == FS_EVENT_REJECTED && event->as.rejected.seq == MARKED_SEQ)
            return true;
    return false;
}

TEST_EACH(a_refused_command_is_as_good_as_none, seed, sampled(SEEDS / 4))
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
        command.seq = MARKED_SEQ;
        /* Even a refused command is acknowledged. */
        if (command.by_player && fs_world_entity(left_alone, command.entity))
            ((fs_entity *)fs_world_entity(left_alone, command.entity))->last_seq = MARKED_SEQ;
        fs_events events = direct_step(asked, &command, 1);
        fs_events other_events = direct_step(left_alone, NULL, 0);
        if (refuses_the_marked(events)) {
            refusals++;
            if (events.count != other_events.count + 1)
                ck_abort_msg("seed %d: the refusal at tick %d has other events", seed, tick);
            random_match_require(&match, same_worlds(asked, left_alone, &error), &error);
        }
        fs_world_destroy(asked);
        fs_world_destroy(left_alone);
    }
    ck_assert_int_gt(refusals, 0);
    random_match_end(&match);
}

/* Leaves out all that a command does only for the eye. False if that is all of it. */
static bool strip_presentation(fs_command *command)
{
    static const fs_command_kind shows[] = {
        FS_COMMAND_EMOTE,           FS_COMMAND_PLAY_ACTION,        FS_COMMAND_STOP_ACTION,
        FS_COMMAND_PLAY_SKILL_CAST, FS_COMMAND_PLAY_SKILL_ATTACK,  FS_COMMAND_PLAY_SOUND,
        FS_COMMAND_SET_DANCING,     FS_COMMAND_OVERRIDE_LOCOMOTION};
    if (command->kind == FS_COMMAND_APPEARANCE)
        command->as.appearance.show_weapon = command->as.appearance.hanger = FS_ABSENT;
    for (size_t i = 0; i < FS_COUNT(shows); i++)
        if (command->kind == shows[i])
            return false;
    return true;
}

TEST_EACH(presentation_never_reaches_the_checksum, seed, sampled(SEEDS))
{
    random_match match = random_match_begin(seed);
    random_match plain = random_match_begin_with_looks(seed, ~(uint64_t)seed);
    ck_assert_str_ne(match.revision->hash, plain.revision->hash);
    size_t left_out = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        random_match_draw(&match);
        size_t kept = 0;
        for (size_t i = 0; i < match.command_count; i++) {
            match.commands[i].seq = 0; /* What has been acknowledged is gameplay. */
            plain.commands[kept] = match.commands[i];
            kept += strip_presentation(&plain.commands[kept]);
        }
        left_out += match.command_count - kept;
        direct_step(match.world, match.commands, match.command_count);
        direct_step(plain.world, plain.commands, kept);
        if (match.world->counters.checksum != plain.world->counters.checksum)
            ck_abort_msg("seed %d: the checksums part at tick %d", seed, tick);
    }
    ck_assert_uint_gt(left_out, 0);
    random_match_end(&match);
    random_match_end(&plain);
}
