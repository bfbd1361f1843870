#include "combat/energy.h"

#include "combat/life.h"
#include "world/emit.h"

static void announce(fs_world *world, const fs_entity *entity)
{
    const fs_energy_rules *rules = &world->def.rules->energy;
    FS_EMIT(world, ENERGY, energy, entity->id, .energy = entity->energy,
            .remainder = entity->energy_remainder,
            .regen_per_s = fs_is_alive(entity) ? rules->regen_per_s : 0, .max = rules->max);
}

void fs_energy_spend(fs_world *world, fs_entity *entity, int32_t cost)
{
    assert(cost <= entity->energy);
    entity->energy -= cost;
    announce(world, entity);
}

void fs_energy_set(fs_world *world, fs_entity *entity, int32_t energy)
{
    entity->energy = energy;
    entity->energy_remainder = 0;
    announce(world, entity);
}

void fs_energy_add(fs_world *world, fs_entity *entity, int64_t amount)
{
    int32_t max = world->def.rules->energy.max;
    int64_t energy = entity->energy + amount;
    if (amount > 0 && entity->energy >= max)
        return;
    if (energy < 0 || (amount > 0 && energy >= max))
        fs_energy_set(world, entity, energy < 0 ? 0 : max);
    else
        fs_energy_spend(world, entity, (int32_t)-amount);
}
