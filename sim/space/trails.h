/* Where entities stood a moment ago, for lag compensation. Between two `moved` events a path is a
 * straight line, so a row is kept only for each of those, and only for as long as a strike may
 * look back. */
#ifndef FS_SPACE_TRAILS_H
#define FS_SPACE_TRAILS_H

#include "space/walls.h"
#include "world/world.h"

int32_t fs_trails_rewind_ticks_max(const fs_world *world);

/* Call it for entities in the order of their ids, before a move that needs a `moved`. */
void fs_trails_note_change(fs_world *world, fs_entity *entity);
void fs_trails_expire(fs_world *world);

typedef struct fs_past_place {
    fs_point place;
    int32_t tick; /* At its end. */
} fs_past_place;

/* Once this tick's moves are made: where it stood that many ticks ago, or as near to then as its
 * last placing and the rules allow. */
fs_past_place fs_trails_look_back(const fs_world *world, const fs_entity *entity,
                                  int32_t ticks_ago);
/* At the same moment: no look back finds anyone further than this from where it is, on an axis. */
int64_t fs_trails_drift_mm(const fs_world *world);

#endif
