/* Keeps the lower channel and the run sound in step with an entity's gait. */
#ifndef FS_PRESENTATION_LOCOMOTION_H
#define FS_PRESENTATION_LOCOMOTION_H

#include "presentation/gaits.h"
#include "world/emit.h"

/* Notes what the entity's event means for its gait. */
void fs_locomotion_react(const fs_world *world, fs_entity *entity, const fs_event *event);
fs_answer fs_locomotion_dance(fs_entity *entity, bool is_dancing);
fs_answer fs_locomotion_override(fs_world *world, fs_entity *entity, bool releases);
/* For when its gait or its model has changed. */
void fs_locomotion_show(fs_world *world, fs_entity *entity, fs_gait gait);

#endif
