/* A core that takes no new rooms, and lets the running ones end. */
#ifndef FS_CORE_DRAINING_H
#define FS_CORE_DRAINING_H

#include "core/room.h"

/* Appends the notice, if the core is draining. */
void fs_draining_write_notice(const fs_core *core, fs_buffer *frames);
/* Call it once a tick. True if the drain should not wait for the room's dropped players. */
bool fs_draining_gives_up_on(fs_room *room);

#endif
