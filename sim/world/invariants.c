#include "world/invariants.h"

#include <inttypes.h>

#include "combat/life.h"
#include "space/movement.h"

size_t fs_invariants_pool_limit(const fs_world *world, fs_pool_kind kind)
{
    const int32_t limits[FS_POOL_COUNT] = {
        [FS_ENTITIES] = world->def.entities_max,
        [FS_ATTACKS] = world->def.attacks_max,
        [FS_UNLOCKS] = world->def.unlocks_max,
    };
    return (size_t)limits[kind];
}

static int32_t last_id_of(const fs_world *world, fs_pool_kind kind)
{
    const int32_t ids[FS_POOL_COUNT] = {
        [FS_ENTITIES] = world->counters.last_entity_id,
        [FS_ATTACKS] = world->counters.last_attack_id,
        [FS_UNLOCKS] = world->counters.last_unlock_id,
    };
    return ids[kind];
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
    if (pool->count > fs_invariants_pool_limit(world, kind))
        return fs_fail(error, "too many of %s", layout->name);
    int32_t previous_id = 0;
    for (size_t i = 0; i < pool->count; i++) {
        const int32_t *row = fs_pool_row(pool, i);
        if (*row <= previous_id || *row > last_id_of(world, kind))
            return fs_fail(error, "%s %" PRId32 " is out of order", layout->name, *row);
        previous_id = *row;
        for (size_t f = 0; f < layout->field_count; f++)
            if (!is_in_range(&layout->fields[f], row))
                return fs_fail(error, "%s %" PRId32 ": %s is out of range", layout->name, *row,
                               layout->fields[f].name);
        if (kind != FS_ENTITIES && !fs_world_entity(world, fs_pool_owner_of(pool, row)))
            return fs_fail(error, "%s %" PRId32 " has no owner", layout->name, *row);
    }
    return true;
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
    if (entity->hp > entity->hp_max)
        return "its hp is above its maximum";
    if (idle != (entity->target_form == NULL) || idle != (entity->phase_ticks == 0))
        return "its phase, timer and target form disagree";
    if (!idle && (entity->cooldown_ticks > 0 || entity->planned_switching_ticks == 0 ||
                  entity->planned_recovery_ticks == 0 || entity->planned_cooldown_ticks == 0))
        return "its switch has no sound plan";
    if (entity->phase != FS_PHASE_RECOVERY && entity->form != entity->announced_form)
        return "its form was never announced";
    if (entity->buffered_form && entity->phase != FS_PHASE_RECOVERY && entity->cooldown_ticks == 0)
        return "its buffered switch can never run";
    if (fs_is_alive(entity))
        return entity->revive_ticks > 0 ? "it is alive but waits to revive" : NULL;
    if (!idle || entity->energy > 0 || entity->cooldown_ticks > 0 || entity->move_percent > 0)
        return "it is dead but still acts";
    return NULL;
}

bool fs_invariants_check(const fs_world *world, fs_error *error)
{
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        if (!check_pool(world, kind, error))
            return false;
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        const char *fault = fault_of(world, entity);
        if (fault)
            return fs_fail(error, "entity %" PRId32 ": %s", entity->id, fault);
    }
    FS_EACH (const fs_attack, attack, &world->pools[FS_ATTACKS])
        if (attack->strike_tick < world->counters.tick ||
            !fs_is_alive(fs_world_entity(world, attack->owner)))
            return fs_fail(error, "attack %" PRId32 " should have finished", attack->id);
    return true;
}
