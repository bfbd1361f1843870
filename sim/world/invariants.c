#include "world/invariants.h"

#include <inttypes.h>

#include "combat/life.h"
#include "combat/stances.h"
#include "rules/clip_names.h"
#include "space/movement.h"
#include "world/storage.h"

static int32_t last_id_of(const fs_world *world, fs_pool_kind kind)
{
    fs_counters counters = world->counters;
    return *fs_storage_last_id(&counters, kind);
}

static bool is_in_range(const fs_field *field, const void *row)
{
    if (field->type == FS_FIELD_INT)
        return fs_field_number(field, row) >= field->min &&
               fs_field_number(field, row) <= field->max;
    return !field->required || fs_field_text(field, row).size > 0;
}

static bool check_pool(const fs_world *world, fs_pool_kind kind, fs_error *error)
{
    const fs_pool *pool = &world->pools[kind];
    const fs_layout *layout = pool->layout;
    if (pool->count > fs_world_pool_limit(world, kind))
        return fs_fail(error, "too many of %s", layout->name);
    for (size_t i = 0; i < pool->count; i++) {
        const int32_t *row = fs_pool_row(pool, i);
        if (*row > last_id_of(world, kind) ||
            (i > 0 &&
             fs_pool_rank_of(pool, row) <= fs_pool_rank_of(pool, fs_pool_row(pool, i - 1))))
            return fs_fail(error, "%s %" PRId32 " is out of order", layout->name, *row);
        for (size_t f = 0; f < layout->field_count; f++)
            if (!is_in_range(&layout->fields[f], row))
                return fs_fail(error, "%s %" PRId32 ": %s is out of range", layout->name, *row,
                               layout->fields[f].name);
        int32_t owner = fs_pool_owner_of(pool, row);
        if (layout->is_by_owner && owner != 0 && !fs_world_entity(world, owner))
            return fs_fail(error, "%s %" PRId32 " has no owner", layout->name, *row);
    }
    return true;
}

static const char *fault_of_skill(const fs_world *world, const fs_entity *entity)
{
    if (!entity->skill)
        return entity->skill_phase == FS_SKILL_DONE ? NULL : "it has a skill phase but no skill";
    if (entity->skill_phase == FS_SKILL_DONE || entity->skill_phase == FS_SKILL_CANCELLED ||
        entity->skill_ticks == 0 || entity->latest_attack_speed == 0 || entity->skill_section < 1 ||
        entity->skill_section > fs_skill_section_count(entity->skill))
        return "its skill's phase, timer and section disagree";
    const fs_attack *attack = fs_pool_find(&world->pools[FS_ATTACKS], entity->skill_attack);
    if (entity->skill_attack > world->counters.last_attack_id)
        return "its skill's attack has not begun";
    if (attack && (attack->owner != entity->id || attack->skill != entity->skill))
        return "its skill's attack is another's";
    return NULL;
}

static bool acts(const fs_world *world, const fs_entity *entity)
{
    return entity->phase != FS_PHASE_IDLE || entity->energy > 0 || entity->cooldown_ticks > 0 ||
           entity->move_percent > 0 || entity->skill ||
           fs_pool_count_of(&world->pools[FS_STATUSES], entity->id) > 0;
}

/* NULL if nothing is wrong. */
static const char *fault_of(const fs_world *world, const fs_entity *entity)
{
    int32_t tick_hz = world->def.tick_hz;
    bool idle = entity->phase == FS_PHASE_IDLE;
    if (entity->x_remainder >= tick_hz || entity->z_remainder >= tick_hz ||
        entity->energy_remainder >= tick_hz)
        return "a remainder is a whole unit or more";
    if (!fs_box_contains(&world->def.map->bounds, fs_position_of(entity)))
        return "it is out of bounds";
    if (entity->placed_tick > world->counters.tick || entity->moved_tick > world->counters.tick)
        return "it has moved in a tick to come";
    if (entity->hp > entity->max_hp)
        return "its hp is above its maximum";
    if (idle != (entity->target_form == NULL) || idle != (entity->phase_ticks == 0))
        return "its phase, timer and target form disagree";
    if (!idle && (entity->cooldown_ticks > 0 || entity->planned_switching_ticks == 0 ||
                  entity->planned_recovery_ticks == 0 || entity->planned_cooldown_ticks == 0))
        return "its switch has no sound plan";
    if (entity->phase != FS_PHASE_RECOVERY && !fs_is_same_row(entity->form, entity->announced_form))
        return "its form was never announced";
    if (entity->buffered_form && entity->phase != FS_PHASE_RECOVERY && entity->cooldown_ticks == 0)
        return "its buffered switch can never run";
    if (entity->npc && entity->matter)
        return "it is both an NPC and matter";
    /* Being picked up is no death, so it would stop none of this. */
    if (entity->matter && acts(world, entity))
        return "it is matter but acts";
    if (entity->stance != FS_STANCE_STAND && !fs_stance_of(world->def.rules, entity))
        return "the rules do not have its stance";
    if (!fs_box_contains(&world->def.map->bounds, (fs_point){entity->home_x, entity->home_z}) &&
        (entity->npc || entity->matter))
        return "its home is out of bounds";
    if (fs_is_alive(entity) && entity->revive_ticks > 0)
        return "it is alive but waits to revive";
    if (!fs_is_alive(entity) && acts(world, entity))
        return "it is dead but still acts";
    return fault_of_skill(world, entity);
}

static bool is_sound_attack(const fs_world *world, const fs_attack *attack)
{
    if (attack->skill)
        return !attack->form && attack->level > 0 &&
               (attack->sections_left > 0 || attack->ends_tick >= world->counters.tick);
    const fs_entity *owner = fs_world_entity(world, attack->owner);
    return attack->form && attack->strike_tick >= world->counters.tick && owner &&
           fs_is_alive(owner) && !owner->matter;
}

static bool is_sound_flight(const fs_world *world, const fs_flight *flight, const fs_attack *attack)
{
    if (flight->attack != attack->id || !attack->skill || attack->owner != flight->owner ||
        flight->section > fs_skill_section_count(attack->skill) ||
        flight->x_remainder >= world->def.tick_hz || flight->z_remainder >= world->def.tick_hz)
        return false;
    if (flight->is_released)
        return flight->release_tick < world->counters.tick;
    const fs_entity *owner = fs_world_entity(world, flight->owner);
    /* The caster must still have this section's release ahead of it. */
    return owner && owner->skill && owner->skill_attack == attack->id &&
           flight->section >= owner->skill_section + (owner->skill_phase == FS_SKILL_LAND);
}

/* An attack takes all its flights as it starts, so the two pools are in the same order. */
static bool check_attacks(const fs_world *world, fs_error *error)
{
    const fs_pool *flights = &world->pools[FS_FLIGHTS];
    size_t next = 0;
    FS_EACH (const fs_attack, attack, &world->pools[FS_ATTACKS]) {
        if (!is_sound_attack(world, attack))
            return fs_fail(error, "attack %" PRId32 " should have finished", attack->id);
        for (int32_t i = 0; i < attack->sections_left; i++, next++)
            if (next == flights->count ||
                !is_sound_flight(world, fs_pool_row(flights, next), attack))
                return fs_fail(error, "attack %" PRId32 " does not fit its flights", attack->id);
    }
    return next == flights->count || fs_fail(error, "a flight has no attack");
}

bool fs_invariants_check(const fs_world *world, fs_error *error)
{
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        if (!check_pool(world, kind, error))
            return false;
    FS_EACH_ENTITY (const fs_entity, entity, world) {
        const char *fault = fault_of(world, entity);
        if (fault)
            return fs_fail(error, "entity %" PRId32 ": %s", entity->id, fault);
    }
    FS_EACH (const fs_trail, trail, &world->pools[FS_TRAILS])
        if (trail->since_tick >= trail->id || trail->id >= world->counters.tick)
            return fs_fail(error, "a trail of entity %" PRId32 " is out of time", trail->owner);
    return check_attacks(world, error);
}
