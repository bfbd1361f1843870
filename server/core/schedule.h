/* When each room of a core runs. A tick is cut into slices, each with a deadline and a share of the
 * rooms, so that they do not all send at once. */
#ifndef FS_CORE_SCHEDULE_H
#define FS_CORE_SCHEDULE_H

#include "core/room.h"

/* For a room that the crew has counted. */
void fs_schedule_add(fs_room *room, fs_placement *placement);
void fs_schedule_remove(fs_room *room);
/* Tells the crew how many clients it has. */
void fs_schedule_recount(const fs_room *room);

#endif
