/* Which entity of a second world stands for each of a recorded match. Other rules may put more or
 * fewer NPCs on the map, or refuse a spawn, and so shift the ids that commands name. */
#ifndef FS_REPLAY_COUNTERPARTS_H
#define FS_REPLAY_COUNTERPARTS_H

#include "record/replay.h"

/* Zero-initialise it. */
typedef struct fs_counterparts {
    struct fs_id_pair *pairs; /* In the order of recorded ids. */
    size_t count;
    size_t capacity;
    size_t settled_count; /* The rest are of this tick's spawns. */
    bool has_shifted;
} fs_counterparts;

void fs_counterparts_free(fs_counterparts *counterparts);

/* Copies the tick's commands with the second world's ids, and returns how many there are. It leaves
 * out the spawns that the match refused, since nobody went on to steer those. */
size_t fs_counterparts_translate(fs_counterparts *counterparts, const fs_replay_tick *recorded,
                                 const fs_world *second, fs_command *commands);
/* Call it once the second world has run them. */
void fs_counterparts_settle(fs_counterparts *counterparts, const fs_replay_tick *recorded,
                            const fs_world *second, fs_events second_events);

#endif
