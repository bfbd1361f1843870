/* The height at which an entity's nameplate hangs. */
#ifndef FS_PRESENTATION_ANCHORS_H
#define FS_PRESENTATION_ANCHORS_H

#include "presentation/playheads.h"

/* Emits `anchor` if the height has changed enough. True if time alone may bring another. */
bool fs_anchors_show(fs_world *world, const fs_entity *entity, const fs_playheads *heads);

#endif
