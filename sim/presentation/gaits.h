/* What a body is doing with its legs, and which of its model's clips shows that. */
#ifndef FS_PRESENTATION_GAITS_H
#define FS_PRESENTATION_GAITS_H

#include "world/world.h"

fs_gait fs_gait_of(const fs_world *world, const fs_entity *entity);
/* The action type of its gait, or of its stance. */
fs_text fs_gaits_action(const fs_world *world, const fs_entity *entity);
/* False if the action is no gait's. If the model lacks the clip, `action` becomes the one that
 * stands in; if it lacks that too, `clip` is empty. */
bool fs_gaits_name_clip(const fs_rules *rules, const fs_entity *entity, fs_text *action,
                        fs_phrase *clip);

static inline bool fs_gait_is_moving(fs_gait gait)
{
    return gait == FS_GAIT_WALK || gait == FS_GAIT_RUN;
}

#endif
