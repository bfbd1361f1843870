/* The gfx and sfx of a form switch. Gameplay never reads what is written here. */
#ifndef FS_PRESENTATION_CUES_H
#define FS_PRESENTATION_CUES_H

#include "world/world.h"

/* Adds the cues for this tick's events. */
void fs_cues_derive(fs_world *world);

#endif
