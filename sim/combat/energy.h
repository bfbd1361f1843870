/* Blood energy. Clients extrapolate the refill, so only other changes are announced. */
#ifndef FS_COMBAT_ENERGY_H
#define FS_COMBAT_ENERGY_H

#include "combat/life.h"

/* One tick's worth. */
static inline void fs_energy_refill(const fs_world *world, fs_entity *entity)
{
    const fs_energy_rules *rules = &world->def.rules->energy;
    if (entity->energy >= rules->max || !fs_is_alive(entity) || entity->matter)
        return;
    int32_t gained = entity->energy_remainder + rules->regen_per_s;
    entity->energy_remainder = gained;
    if (gained < world->def.tick_hz)
        return;
    entity->energy += gained / world->def.tick_hz;
    entity->energy_remainder = gained % world->def.tick_hz;
    if (entity->energy >= rules->max) {
        entity->energy = rules->max;
        entity->energy_remainder = 0;
    }
}

void fs_energy_spend(fs_world *world, fs_entity *entity, int32_t cost);
void fs_energy_set(fs_world *world, fs_entity *entity, int32_t energy);
/* Between 0 and the maximum. `amount` may be negative. */
void fs_energy_add(fs_world *world, fs_entity *entity, int64_t amount);

#endif
