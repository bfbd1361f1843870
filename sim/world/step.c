/* The order of a tick. */
#include "combat/attacks.h"
#include "combat/casting.h"
#include "combat/effects.h"
#include "combat/energy.h"
#include "combat/flights.h"
#include "combat/forms.h"
#include "combat/life.h"
#include "combat/stances.h"
#include "combat/statuses.h"
#include "inhabitants/matter.h"
#include "inhabitants/minds.h"
#include "inhabitants/population.h"
#include "presentation/presentation.h"
#include "space/grid.h"
#include "space/movement.h"
#include "space/trails.h"
#include "world/checksum.h"
#include "world/dispatch.h"

/* A client's is only refused, so it keeps its place among that client's commands. */
static bool is_real_reload(const fs_command *command)
{
    return command->kind == FS_COMMAND_RELOAD && !command->by_player;
}

/* Before anything else, so that a whole tick runs under one set of rules. */
static void reload(fs_world *world, const fs_command *commands, size_t command_count)
{
    for (size_t i = 0; i < command_count; i++)
        if (is_real_reload(&commands[i]))
            fs_dispatch(world, &commands[i]);
}

/* Most entities have nothing due, and these tests cost less than the calls. */
static void advance_timers(fs_world *world)
{
    fs_pool *statuses = &world->pools[FS_STATUSES];
    statuses->bookmark = 0;
    FS_EACH_ENTITY (fs_entity, entity, world) {
        entity->attack_wait_ticks -= entity->attack_wait_ticks > 0;
        /* These two come before the form machine, so that a buffered switch can spend this
         * tick's energy, and start as a stun ends. */
        fs_energy_refill(world, entity);
        if (fs_pool_seek(statuses, entity->id))
            fs_statuses_update(world, fs_undo_edit(world, entity));
        if (entity->skill)
            fs_casting_update(world, fs_undo_edit(world, entity));
        if (!fs_forms_is_at_rest(entity))
            fs_forms_update(world, entity, 1);
        if (entity->stance_ticks > 0)
            fs_stances_update(world, fs_undo_edit(world, entity));
        if (entity->revive_ticks > 0)
            fs_life_update(world, entity);
    }
}

static void apply_commands(fs_world *world, const fs_command *commands, size_t command_count)
{
    for (size_t i = 0; i < command_count; i++)
        if (!is_real_reload(&commands[i]))
            fs_dispatch(world, &commands[i]);
    fs_storage_sweep(world);
    /* After the commands, because their spawns were given the next ids. */
    if (world->counters.tick == 0)
        fs_population_settle(world);
    fs_grid_fill(world);
    fs_minds_think(world);
}

static void move(fs_world *world)
{
    fs_trails_expire(world);
    fs_movement_advance_all(world);
    fs_attacks_track_targets(world);
}

static void strike(fs_world *world)
{
    fs_attacks_strike(world);
    fs_flights_advance(world);
    fs_matter_collect(world);
    fs_effects_land_all(world);
    fs_attacks_finish_due(world);
    world->grid.is_filled = false;
    fs_life_remove_spent(world);
}

bool fs_world_try_step(fs_world *world, const fs_command *commands, size_t command_count,
                       fs_events *events)
{
    assert(world->counters.tick < FS_TICK_MAX);
    const fs_world_def def = world->def;
    fs_undo_begin(world);
    world->event_count = world->blow_count = world->note_count = world->text_size = 0;
    FS_OBSERVE(world, TRY, .entity = NULL);

    reload(world, commands, command_count);
    advance_timers(world);
    apply_commands(world, commands, command_count);
    move(world);
    strike(world);
    if (world->shortages == 0 && !world->def.skips_presentation)
        fs_presentation_derive(world, commands, command_count);

    if (world->shortages != 0) {
        world->def = def;
        fs_undo_roll_back(world);
        return false;
    }
    *events = (fs_events){world->counters.tick++, world->events, world->event_count};
    fs_checksum_extend(world);
    return true;
}

fs_events fs_world_step(fs_world *world, const fs_command *commands, size_t command_count)
{
    fs_events events;
    do
        fs_world_reserve(world, commands, command_count);
    while (!fs_world_try_step(world, commands, command_count, &events));
    return events;
}
