/* The commands of a room's next tick: spawns for joiners, what its seats hold, and despawns. */
#ifndef FS_CORE_GATHERING_H
#define FS_CORE_GATHERING_H

#include "core/room.h"

/* Queues them in its match. Seats become admitted, held or vacated here. */
void fs_gather_commands(fs_room *room);

#endif
