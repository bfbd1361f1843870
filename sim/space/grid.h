/* Who is near a place. The grid only narrows a search: callers still test each entity and break
 * ties by id, so their results are those of a scan. It is filled anew in each step, after the
 * commands, and is no part of the state. */
#ifndef FS_SPACE_GRID_H
#define FS_SPACE_GRID_H

#include "world/world.h"

/* Between steps: makes room for as many entities as their pool has room for. */
void fs_grid_reserve(fs_world *world);
size_t fs_grid_bytes(const fs_grid *grid);
/* From here to the end of the strikes, no entity may be added or removed. */
void fs_grid_fill(fs_world *world);
void fs_grid_refile(fs_world *world, const fs_entity *entity);

/* Call it whenever an entity's position changes. */
static inline void fs_grid_follow(fs_world *world, const fs_entity *entity)
{
    if (world->grid.is_filled)
        fs_grid_refile(world, entity);
}

/* Leaves in `world->candidates`, in no order, at least every entity that is within `reach_mm` on
 * both axes, or with `looks_back`, was so in a tick that a strike may look back to. */
size_t fs_grid_gather(fs_world *world, fs_point centre, int64_t reach_mm, bool looks_back);

#endif
