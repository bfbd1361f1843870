/* The room that a step has. Running out is no error: the step is undone, and run again with more.
 */
#ifndef FS_WORLD_STORAGE_H
#define FS_WORLD_STORAGE_H

#include "world/undo.h"

/* Bits of `shortages`. A pool's is its kind. */
enum { FS_LACKS_EVENTS = FS_POOL_COUNT, FS_LACKS_BLOWS, FS_LACKS_NOTES, FS_LACKS_TEXT };

/* Passes `has_room` on, noting the shortage if it is false. */
static inline bool fs_storage_has(fs_world *world, int what, bool has_room)
{
    if (!has_room)
        world->shortages |= UINT32_C(1) << what;
    return has_room;
}

/* Whether the pool's limit allows this many more rows. */
bool fs_storage_allows(const fs_world *world, fs_pool_kind kind, size_t rows);
/* Adds a zeroed row with the next id, after the owner's others. NULL if the pool is full. Other
 * rows of a pool by owner may move. */
void *fs_storage_add(fs_world *world, fs_pool_kind kind, int32_t owner);
/* A row of a slotted pool, to be changed. One from before this step must stay as it is, so it is
 * replaced by a copy. NULL if there is no room for that. */
void *fs_storage_revise(fs_world *world, fs_pool_kind kind, const void *row);
/* Takes out the entities that are gone, all in one pass. Pointers to entities are stale after it.
 */
void fs_storage_sweep(fs_world *world);
int32_t *fs_storage_last_id(fs_counters *counters, fs_pool_kind kind);

/* A copy that lasts as long as this tick's events. */
fs_text fs_storage_keep_text(fs_world *world, const char *string);

/* All that the world has allocated. */
size_t fs_storage_bytes(const fs_world *world);

#endif
