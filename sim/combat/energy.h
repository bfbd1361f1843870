/* Blood energy. Clients extrapolate the refill, so only other changes are announced. */
#ifndef FS_COMBAT_ENERGY_H
#define FS_COMBAT_ENERGY_H

#include "world/world.h"

/* One tick's worth. */
void fs_energy_refill(const fs_world *world, fs_entity *entity);
void fs_energy_spend(fs_world *world, fs_entity *entity, int32_t cost);
void fs_energy_set(fs_world *world, fs_entity *entity, int32_t energy);
/* Between 0 and the maximum. `amount` may be negative. */
void fs_energy_add(fs_world *world, fs_entity *entity, int64_t amount);

#endif
