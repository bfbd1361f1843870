#include "combat/life.h"

#include "combat/attacks.h"
#include "combat/energy.h"
#include "combat/forms.h"
#include "combat/known_skills.h"
#include "combat/spawning.h"
#include "combat/stances.h"
#include "combat/statuses.h"
#include "inhabitants/minds.h"
#include "space/movement.h"

void fs_life_despawn(fs_world *world, fs_entity *entity)
{
    const fs_cause cause = {.kind = FS_CAUSE_DESPAWN};
    fs_forms_report_end(world, entity, &cause);
    fs_attacks_cancel(world, entity, &cause);
    fs_attacks_lose_target(world, entity);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        if (world->pools[kind].layout->is_by_owner)
            fs_pool_remove_owned(&world->pools[kind], entity->id);
    fs_emit(world, FS_EVENT_DESPAWNED, entity->id);
    entity->is_gone = world->has_gone = true;
}

void fs_life_remove_spent(fs_world *world)
{
    if (!world->has_spent)
        return;
    world->has_spent = false;
    FS_EACH_ENTITY (fs_entity, entity, world)
        if (entity->is_spent)
            fs_life_despawn(world, fs_undo_edit(world, entity));
    fs_storage_sweep(world);
}

void fs_life_die(fs_world *world, fs_entity *entity, const fs_blow *blow)
{
    const fs_cause cause = {FS_CAUSE_DEATH, .blow = blow};
    const fs_player_rules *rules = &world->def.rules->player;
    const fs_npc *npc = entity->npc;
    bool revives = npc ? npc->revives : rules->revives;
    entity->hp = 0;
    entity->move_percent = 0;
    entity->push_vx = entity->push_vz = entity->push_ticks = 0;
    entity->revive_ticks =
        npc || revives ? fs_world_ticks_of(world, npc ? npc->dead_ms : rules->revive_ms) : 0;
    FS_EMIT(world, DIED, died, entity->id, .by = blow->by,
            .revive_tick = revives ? world->counters.tick + entity->revive_ticks : 0);
    fs_forms_report_end(world, entity, &cause);
    fs_forms_reset(world, entity);
    fs_energy_set(world, entity, 0);
    fs_attacks_cancel(world, entity, &cause);
    fs_attacks_lose_target(world, entity);
    fs_statuses_clear(world, entity);
    fs_stances_stand(world, entity);
    fs_minds_forget(world, entity);
}

fs_answer fs_life_revive(fs_world *world, fs_entity *entity)
{
    if (fs_is_alive(entity))
        return FS_REFUSED_ALIVE;
    fs_spawn_point start = {.x = entity->home_x, .z = entity->home_z, .facing = entity->facing};
    if (!entity->npc && !entity->matter)
        start = fs_spawning_pick_point(world, entity->team);
    fs_movement_place(world, entity, (fs_point){start.x, start.z}, start.facing);
    entity->hp = entity->max_hp;
    entity->revive_ticks = 0;
    entity->is_spent = false;
    FS_EMIT(world, REVIVED, revived, entity->id, .x = entity->x, .z = entity->z,
            .facing = entity->facing, .hp = entity->hp);
    if (!entity->matter) {
        fs_energy_set(world, entity, world->def.rules->energy.max);
        fs_known_skills_apply_passives(world, entity);
    }
    return FS_ACCEPTED;
}

void fs_life_update(fs_world *world, fs_entity *entity)
{
    if (entity->revive_ticks == 0 || --entity->revive_ticks > 0)
        return;
    fs_undo_edit(world, entity);
    if (entity->npc && !entity->npc->revives)
        entity->is_spent = world->has_spent = true;
    else
        fs_life_revive(world, entity);
}
