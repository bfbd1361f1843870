/* The order of a tick, and which part of the simulation takes each command. */
#include "combat/attacks.h"
#include "combat/damage.h"
#include "combat/energy.h"
#include "combat/forms.h"
#include "combat/life.h"
#include "combat/skill_tree.h"
#include "presentation/cues.h"
#include "space/movement.h"
#include "world/checksum.h"
#include "world/emit.h"

static void advance_timers(fs_world *world, fs_entity *entity)
{
    if (entity->attack_wait_ticks > 0)
        entity->attack_wait_ticks--;
    /* Before the form machine, so that a buffered switch can spend this tick's energy. */
    fs_energy_refill(world, entity);
    fs_forms_update(world, entity, 1);
    fs_life_update(world, entity);
}

static bool is_allowed_when_dead(fs_command_kind kind)
{
    return kind == FS_COMMAND_DESPAWN || kind == FS_COMMAND_MODIFY || kind == FS_COMMAND_UNLOCK;
}

static void apply_to_entity(fs_world *world, fs_entity *entity, const fs_command *command)
{
    switch (command->kind) {
    case FS_COMMAND_DESPAWN:
        fs_life_despawn(world, entity);
        break;
    case FS_COMMAND_MOVE:
        fs_movement_steer(entity, &command->as.move);
        break;
    case FS_COMMAND_FACE:
        fs_movement_face(world, entity, command->as.face.facing);
        break;
    case FS_COMMAND_SWITCH:
        fs_forms_request(world, entity, command->as.switch_form.form);
        break;
    case FS_COMMAND_ATTACK:
        fs_attacks_start(world, entity, command);
        break;
    case FS_COMMAND_DAMAGE:
        fs_damage_queue(world,
                        (fs_blow){.victim = entity->id, .damage = command->as.damage.amount});
        break;
    case FS_COMMAND_MODIFY:
        fs_skill_tree_modify(world, entity, &command->as.modify);
        break;
    case FS_COMMAND_UNLOCK:
        fs_skill_tree_unlock(world, entity, command);
        break;
    case FS_COMMAND_SPAWN:
    case FS_COMMAND_COUNT:
        assert(false);
    }
}

static void apply(fs_world *world, const fs_command *command)
{
    fs_entity *entity = fs_world_entity(world, command->entity);
    if (entity && command->seq > 0)
        entity->last_seq = command->seq;

    if (command->by_player && fs_command_layout(command->kind)->director_only)
        fs_reject(world, command, FS_REFUSED_FORBIDDEN);
    else if (command->kind == FS_COMMAND_SPAWN)
        fs_life_spawn(world, command);
    else if (!entity)
        fs_reject(world, command, FS_REFUSED_UNKNOWN_ENTITY);
    else if (!fs_is_alive(entity) && !is_allowed_when_dead(command->kind))
        fs_reject(world, command, FS_REFUSED_DEAD);
    else
        apply_to_entity(world, entity, command);
}

fs_events fs_world_step(fs_world *world, const fs_command *commands, size_t command_count)
{
    assert(world->counters.tick < FS_TICK_MAX);
    world->event_count = 0;
    world->blow_count = 0;

    FS_EACH (fs_entity, entity, &world->pools[FS_ENTITIES])
        advance_timers(world, entity);
    for (size_t i = 0; i < command_count; i++)
        apply(world, &commands[i]);
    FS_EACH (fs_entity, entity, &world->pools[FS_ENTITIES])
        fs_movement_advance(world, entity);
    fs_attacks_strike(world);
    fs_cues_derive(world);

    fs_events events = {world->counters.tick++, world->events, world->event_count};
    fs_checksum_extend(world);
    return events;
}
