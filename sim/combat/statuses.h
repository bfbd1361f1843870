/* Statuses on an entity: their stacks, timers and shields, and the stats that they add up to. */
#ifndef FS_COMBAT_STATUSES_H
#define FS_COMBAT_STATUSES_H

#include "world/emit.h"

/* Adds a stack and renews the duration. `source` gives who applies it, and at what level; it is
 * `is_queued` if it is one of this tick's blows. False if there is no room for another status. */
bool fs_statuses_apply(fs_world *world, fs_entity *entity, const fs_status *status,
                       const fs_blow *source, bool is_queued);
/* It is no error if the entity does not have it. */
fs_answer fs_statuses_remove(fs_world *world, fs_entity *entity, fs_text name);
/* Death ends them all. */
void fs_statuses_clear(fs_world *world, fs_entity *entity);
/* One tick: queues the periods that are due, and then ends what has expired. */
void fs_statuses_update(fs_world *world, fs_entity *entity);

/* Takes what it can of the damage off the entity's shields, oldest first, and returns that. */
int32_t fs_statuses_absorb(fs_world *world, const fs_entity *entity, int32_t damage);
/* Ends the statuses whose shields are used up. */
void fs_statuses_drop_broken(fs_world *world, fs_entity *entity);

#endif
