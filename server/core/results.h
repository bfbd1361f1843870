/* The result of a match that a director has ended. Nobody hears it until it is on disk, so that no
 * game pays out for a match that a crash could still lose. */
#ifndef FS_CORE_RESULTS_H
#define FS_CORE_RESULTS_H

#include "core/room.h"

/* Closes the room, and leaves its clients waiting for the disk. */
void fs_results_hold(fs_room *room);
/* Tells and closes the clients whose wait is over. */
void fs_results_announce(fs_core *core);

#endif
