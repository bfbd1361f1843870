/* Fetches a room's memory ahead of its use. Between two of its ticks the kernel's work for other
 * rooms has pushed it all out of the cache, and misses that overlap cost far less than a chain. */
#ifndef FS_CORE_WARMING_H
#define FS_CORE_WARMING_H

#include "core/room.h"

/* Before its tick. */
void fs_warm_room(const fs_room *room);
/* Before a write to all its clients. */
void fs_warm_connections(const fs_room *room);
/* For a room too large for those: call it before serving the seat at this index. */
void fs_warm_seats_after(const fs_room *room, size_t index);

#endif
