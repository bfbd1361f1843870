/* The gfx and sfx of a form switch. Gameplay never reads what is written here. */
#ifndef FS_PRESENTATION_CUES_H
#define FS_PRESENTATION_CUES_H

#include "world/world.h"

/* Adds the cue for the entity's event, if it has one. */
void fs_cues_react(fs_world *world, fs_entity *entity, const fs_event *event);

#endif
