/* What a director has granted an entity, and the switch that results. */
#ifndef FS_COMBAT_SKILL_TREE_H
#define FS_COMBAT_SKILL_TREE_H

#include "world/emit.h"

void fs_skill_tree_modify(fs_world *world, fs_entity *entity, const fs_modify_command *modify);
fs_answer fs_skill_tree_unlock(fs_world *world, const fs_entity *entity, fs_text form_name);

bool fs_skill_tree_allows(const fs_world *world, const fs_entity *entity, const fs_form *form);
/* These three include the modifiers and the floors. */
int32_t fs_skill_tree_windup_ms(const fs_rules *rules, const fs_entity *entity);
int32_t fs_skill_tree_cooldown_ms(const fs_rules *rules, const fs_entity *entity);
int32_t fs_skill_tree_cost(const fs_rules *rules, const fs_entity *entity, const fs_form *form);

#endif
