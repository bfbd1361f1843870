/* Reloads at random moments, between packs that have nothing in common but their rows' names. */
#include "random_match.h"
#include "random_pack.h"
#include "record/shelf.h"
#include "support/sampling.h"
#include "world/invariants.h"
#include "world/snapshot.h"

enum { SEEDS = 48, TICKS = 300 };

static void add_reload(random_match *match, fs_shelf *shelf, uint64_t pack_seed)
{
    fs_revision *next = random_pack((pack_recipe){.seed = pack_seed,
                                                  .looks_seed = pack_seed,
                                                  .tick_hz = match->world->def.tick_hz,
                                                  .wild_percent = pack_seed % 4 ? 0 : 15});
    fs_shelf_clear_unused(shelf, match->world);
    fs_shelf_add(shelf, next);
    fs_command *reload = &match->commands[match->command_count++];
    *reload = fs_command_of(FS_COMMAND_RELOAD, 0);
    /* The shelf may have had these rules already, and keeps only its own copy. */
    reload->as.reload.revision =
        fs_world_rules_named(match->world, fs_text_of(next->hash))->row.name;
    fs_revision_destroy(next);
}

static fs_world *copy_of(const random_match *match)
{
    fs_buffer saved = {0};
    fs_error error;
    fs_snapshot_save(match->world, &saved);
    fs_world *twin = fs_snapshot_load(&match->world->def, fs_buffer_bytes(&saved), &error);
    random_match_require(match, twin != NULL, &error);
    fs_buffer_free(&saved);
    return twin;
}

TEST_EACH(a_world_stays_sound_and_resumes_identically_across_reloads, seed, sampled(SEEDS))
{
    random_match match = random_match_begin(seed);
    fs_shelf shelf = {0};
    fs_shelf_open(&shelf, match.revision, &match.world->def);
    int accepted = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        random_match_draw(&match);
        if (tick % 30 == 29 && match.command_count < RANDOM_COMMANDS_MAX)
            add_reload(&match, &shelf,
                       tick % 90 == 89 ? match.seed : match.seed * 1000 + (uint64_t)tick);
        fs_world *twin = tick % 5 == 4 ? copy_of(&match) : NULL;
        fs_events events = fs_world_step(match.world, match.commands, match.command_count);
        accepted += events.count > 0 && events.items[0].type == FS_EVENT_RULES_CHANGED;
        fs_error error;
        random_match_require(&match, fs_invariants_check(match.world, &error), &error);
        if (twin) {
            size_t twin_event_count =
                fs_world_step(twin, match.commands, match.command_count).count;
            if (twin->counters.checksum != match.world->counters.checksum ||
                twin_event_count != events.count)
                ck_abort_msg("seed %d: a snapshot resumed differently in tick %d", seed, tick);
        }
        fs_world_destroy(twin);
    }
    ck_assert_int_gt(accepted, 0);
    random_match_end(&match);
    fs_shelf_free(&shelf);
}
