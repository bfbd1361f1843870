/* The last part of a tick: what to draw and play for what has happened. Gameplay never reads what
 * is written here, and none of it is in the checksum. */
#ifndef FS_PRESENTATION_PRESENTATION_H
#define FS_PRESENTATION_PRESENTATION_H

#include "world/world.h"

void fs_presentation_derive(fs_world *world, const fs_command *commands, size_t command_count);

#endif
