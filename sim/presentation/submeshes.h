/* Which parts of an entity's model are hidden. */
#ifndef FS_PRESENTATION_SUBMESHES_H
#define FS_PRESENTATION_SUBMESHES_H

#include "presentation/playheads.h"

/* Emits `submesh` for those that have changed. True if time alone may change them. */
bool fs_submeshes_show(fs_world *world, const fs_entity *entity, const fs_playheads *heads);

#endif
