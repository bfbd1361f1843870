/* The order of one tick of a room. */
#ifndef FS_CORE_ROOM_TICK_H
#define FS_CORE_ROOM_TICK_H

#include "core/room.h"

/* Applies the due commands, steps the world, and if it is a send tick, writes to every client.
 * A core that `is_behind` skips most send ticks. */
void fs_room_tick(fs_room *room, bool is_behind);

#endif
