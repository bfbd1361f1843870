/* The action types, and the clip that an action is for an entity. */
#ifndef FS_PRESENTATION_ACTIONS_H
#define FS_PRESENTATION_ACTIONS_H

#include "world/world.h"

enum { FS_CHANNEL_UPPER, FS_CHANNEL_LOWER, FS_CHANNEL_WOUND };

/* A type of the table in actions.c, or a row of `actions`. */
bool fs_actions_exists(const fs_rules *rules, fs_text action);

/* These give a clip ready to play, on the action's own channel. */
fs_channel_clip fs_actions_clip(const fs_world *world, const fs_entity *entity, fs_text action,
                                int32_t attack_speed);
/* What the lower channel plays when it has nothing else. Its name is empty if the model has no
 * clip for that. */
fs_channel_clip fs_actions_resting_clip(const fs_world *world, const fs_entity *entity);
/* Its name is empty if the skill has no action. */
fs_channel_clip fs_actions_skill_clip(const fs_world *world, const fs_entity *entity,
                                      const fs_skill *skill, fs_skill_phase phase, int32_t section,
                                      int32_t attack_speed);

#endif
