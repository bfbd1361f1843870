#include "witness.h"

static bool is_invulnerable(const seen_entity *entity)
{
    return entity->phase == FS_PHASE_SWITCHING || entity->phase == FS_PHASE_RECOVERY;
}

/* Here and below, the result is what is wrong, or NULL. */
static const char *see_phase(seen_entity *entity, const fs_phase_event *phase, int32_t tick)
{
    static const int32_t next[] = {[FS_PHASE_IDLE] = FS_PHASE_WINDUP,
                                   [FS_PHASE_WINDUP] = FS_PHASE_SWITCHING,
                                   [FS_PHASE_SWITCHING] = FS_PHASE_RECOVERY,
                                   [FS_PHASE_RECOVERY] = FS_PHASE_IDLE};
    bool is_cut_short = entity->may_end_early && phase->phase == FS_PHASE_IDLE;
    bool is_on_time = entity->phase == FS_PHASE_IDLE ? tick >= entity->phase_ends_tick
                                                     : tick == entity->phase_ends_tick;
    if (!is_cut_short && phase->phase != next[entity->phase])
        return "the phase is out of order";
    entity->phase = phase->phase;
    entity->phase_ends_tick = phase->ends_tick;
    entity->was_disturbed = entity->may_end_early = false;
    return is_cut_short || is_on_time ? NULL : "the phase is not on time";
}

static const char *see_hit(seen_entity *entity, const fs_hit_event *hit)
{
    if (entity->hp == 0 || is_invulnerable(entity))
        return "the dead or invulnerable were hurt";
    entity->hp = entity->hp > hit->damage ? entity->hp - hit->damage : 0;
    entity->was_disturbed = true;
    return hit->hp == entity->hp ? NULL : "the hp does not follow from the damage";
}

static const char *see_healing(seen_entity *entity, const fs_healed_event *healed)
{
    if (entity->hp == 0 || healed->amount <= 0 || healed->amount > entity->max_hp - entity->hp)
        return "it healed the dead, by nothing, or past the maximum";
    entity->hp += healed->amount;
    return healed->hp == entity->hp ? NULL : "the hp does not follow from the healing";
}

static void see_placing(seen_entity *entity, int64_t fine_x, int64_t fine_z)
{
    entity->fine_x = entity->step_from_x = fine_x;
    entity->fine_z = entity->step_from_z = fine_z;
    entity->vx = entity->vz = 0;
}

static void see_arrival(seen_entity *entity, int64_t fine_x, int64_t fine_z, int32_t hp)
{
    *entity = (seen_entity){.is_present = true, .hp = hp, .max_hp = hp};
    see_placing(entity, fine_x, fine_z);
}

static const char *see_move(seen_entity *entity, const fs_moved_event *moved, int64_t hz)
{
    int64_t x = moved->x * hz + moved->x_remainder;
    int64_t z = moved->z * hz + moved->z_remainder;
    if (x == entity->fine_x && z == entity->fine_z && moved->vx == entity->vx &&
        moved->vz == entity->vz)
        return "it says nothing new";
    entity->fine_x = x;
    entity->fine_z = z;
    entity->vx = moved->vx;
    entity->vz = moved->vz;
    return NULL;
}

/* The room has events of its own, and a skill in flight outlives its caster. */
static bool needs_no_entity(const fs_event *event)
{
    fs_event_type type = event->type;
    if (type == FS_EVENT_KEY || type == FS_EVENT_CUSTOM || type == FS_EVENT_MATCH_ENDED)
        return event->entity == 0;
    if (type == FS_EVENT_GFX)
        return event->as.gfx.stage != FS_GFX_CUE && event->as.gfx.stage != FS_GFX_STATE;
    return type == FS_EVENT_REJECTED || type == FS_EVENT_ATTACK_SIGNALED ||
           type == FS_EVENT_ATTACK_FINISHED || type == FS_EVENT_SFX;
}

static const char *see(witness *seen, const fs_event *event, int32_t tick, int64_t hz)
{
    if (needs_no_entity(event))
        return NULL;
    if (event->entity >= WITNESS_IDS_MAX)
        return "the id is too high to follow";
    seen_entity *entity = &seen->entities[event->entity];
    if (entity->is_present == (event->type == FS_EVENT_SPAWNED))
        return "the entity is absent, or has spawned twice";
    switch (event->type) {
    case FS_EVENT_SPAWNED:
        see_arrival(entity, event->as.spawned.x * hz, event->as.spawned.z * hz,
                    event->as.spawned.hp);
        return NULL;
    case FS_EVENT_REVIVED:
        if (entity->hp > 0 || event->as.revived.hp != entity->max_hp)
            return "it was alive, or is not at full health";
        see_arrival(entity, event->as.revived.x * hz, event->as.revived.z * hz,
                    event->as.revived.hp);
        return NULL;
    case FS_EVENT_DESPAWNED:
        entity->is_present = false;
        return NULL;
    case FS_EVENT_ENERGY:
        entity->fine_energy = event->as.energy.energy * hz + event->as.energy.remainder;
        entity->fine_energy_max = event->as.energy.max * hz;
        entity->regen_per_s = event->as.energy.regen_per_s;
        return NULL;
    case FS_EVENT_DIED:
        entity->may_end_early = entity->phase == FS_PHASE_WINDUP;
        return entity->hp == 0 ? NULL : "it had hp left";
    case FS_EVENT_MOVED:
        return see_move(entity, &event->as.moved, hz);
    case FS_EVENT_PHASE:
        return see_phase(entity, &event->as.phase, tick);
    case FS_EVENT_HIT:
        return see_hit(entity, &event->as.hit);
    case FS_EVENT_HEALED:
        return see_healing(entity, &event->as.healed);
    case FS_EVENT_PICKED_UP:
        if (entity->hp == 0)
            return "it had been taken";
        entity->hp = 0;
        return NULL;
    case FS_EVENT_TELEPORTED:
        see_placing(entity, event->as.teleported.x * hz, event->as.teleported.z * hz);
        return NULL;
    case FS_EVENT_STATUS_APPLIED:
        entity->was_disturbed = true;
        return entity->hp > 0 ? NULL : "it is dead";
    case FS_EVENT_SWITCH_INTERRUPTED:
        entity->may_end_early = entity->was_disturbed && entity->phase == FS_PHASE_WINDUP;
        return entity->may_end_early ? NULL : "it had no cause, or no Windup";
    default:
        return NULL;
    }
}

static void extrapolate(seen_entity *entity)
{
    entity->step_from_x = entity->fine_x;
    entity->step_from_z = entity->fine_z;
    entity->fine_x += entity->vx;
    entity->fine_z += entity->vz;
    int64_t room = entity->fine_energy_max - entity->fine_energy;
    if (room > 0)
        entity->fine_energy += room < entity->regen_per_s ? room : entity->regen_per_s;
}

static bool spans_meet(int64_t from, int64_t to, int64_t low, int64_t high)
{
    return (from >= low || to >= low) && (from <= high || to <= high);
}

/* A step goes along X and then along Z. */
static bool step_meets(const seen_entity *entity, const fs_box *wall, int64_t hz)
{
    const int64_t corners[][2] = {{entity->step_from_x, entity->step_from_z},
                                  {entity->fine_x, entity->step_from_z},
                                  {entity->fine_x, entity->fine_z}};
    for (size_t i = 1; i < FS_COUNT(corners); i++)
        if (spans_meet(corners[i - 1][0], corners[i][0], wall->min_x * hz, wall->max_x * hz) &&
            spans_meet(corners[i - 1][1], corners[i][1], wall->min_z * hz, wall->max_z * hz))
            return true;
    return false;
}

static const char *compare(const seen_entity *entity, const fs_entity *real, const fs_world *world)
{
    int64_t hz = world->def.tick_hz;
    if (entity->fine_x != real->x * hz + real->x_remainder ||
        entity->fine_z != real->z * hz + real->z_remainder)
        return "its place was not predicted";
    if (entity->fine_energy != real->energy * hz + real->energy_remainder)
        return "its energy was not predicted";
    if (!entity->is_present || entity->hp != real->hp || entity->phase != real->phase)
        return "its presence, hp or phase was not announced";
    if (entity->phase != FS_PHASE_IDLE && entity->phase_ends_tick < world->counters.tick)
        return "its phase is overdue";
    for (size_t i = 0; i < world->def.map->walls.count; i++)
        if (step_meets(entity, &world->def.map->walls.items[i], hz))
            return "it walked into a wall";
    return NULL;
}

bool witness_tick(witness *seen, fs_events events, const fs_world *world, fs_error *error)
{
    for (int32_t id = 1; id <= world->counters.last_entity_id && id < WITNESS_IDS_MAX; id++)
        extrapolate(&seen->entities[id]);
    for (size_t i = 0; i < events.count; i++) {
        const fs_event *event = &events.items[i];
        const char *fault = see(seen, event, events.tick, world->def.tick_hz);
        if (fault)
            return fs_fail(error, "`%s` of entity %d: %s", fs_event_layout(event->type)->name,
                           event->entity, fault);
    }
    FS_EACH (const fs_entity, real, &world->pools[FS_ENTITIES]) {
        const char *fault = compare(&seen->entities[real->id], real, world);
        if (fault)
            return fs_fail(error, "entity %d: %s", real->id, fault);
    }
    return true;
}
