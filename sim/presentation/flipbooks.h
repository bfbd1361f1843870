/* The frame of an entity's flipbook. */
#ifndef FS_PRESENTATION_FLIPBOOKS_H
#define FS_PRESENTATION_FLIPBOOKS_H

#include "presentation/playheads.h"

/* Emits `flipbook` if the frame has changed. True if time alone may change it. */
bool fs_flipbooks_show(fs_world *world, const fs_entity *entity, const fs_playheads *heads);

#endif
