/* The clips and sounds with which a body answers what happens to it. */
#ifndef FS_PRESENTATION_REACTIONS_H
#define FS_PRESENTATION_REACTIONS_H

#include "world/world.h"

/* `entity` is the event's, as the tick has left it. */
void fs_reactions_react(fs_world *world, fs_entity *entity, const fs_event *event);
/* The gesture, unless its hands are busy. */
void fs_reactions_pick_up(fs_world *world, int32_t taker_id);

#endif
