/* Effects that a status holds for an occasion. */
#ifndef FS_COMBAT_TRIGGERS_H
#define FS_COMBAT_TRIGGERS_H

#include "world/world.h"

/* Queues the bearer's triggers, as far as the limits on the chain allow. `cause` is the blow behind
 * the occasion, with the `damage` that it dealt; NULL begins a chain. */
void fs_triggers_fire(fs_world *world, const fs_entity *bearer, fs_occasion occasion, int32_t other,
                      const fs_blow *cause, int32_t damage);

/* Counts one more link against the chain's limits. False if it has none left. */
bool fs_triggers_extend_chain(fs_world *world, const fs_blow *cause, fs_blow *next);

#endif
