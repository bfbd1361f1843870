/* The skills that an entity knows, with their levels and cooldowns. */
#ifndef FS_COMBAT_KNOWN_SKILLS_H
#define FS_COMBAT_KNOWN_SKILLS_H

#include "world/emit.h"

/* NULL if the skill was neither granted nor used. */
fs_known_skill *fs_known_skill_of(const fs_world *world, const fs_entity *entity,
                                  const fs_skill *skill);
/* 0 if it does not know the skill. */
int32_t fs_known_skills_level(const fs_world *world, const fs_entity *entity,
                              const fs_skill *skill);

fs_answer fs_known_skills_grant(fs_world *world, fs_entity *entity, fs_text name, int32_t level);
/* Takes a list such as "flame,meteor:3". With no entity it only checks, and counts the skills. */
fs_answer fs_known_skills_grant_list(fs_world *world, fs_entity *entity, fs_text list,
                                     size_t *count);
void fs_known_skills_start_cooldown(fs_world *world, const fs_entity *entity,
                                    const fs_skill *skill);
/* For a revival, since death ends the statuses that they gave. */
void fs_known_skills_apply_passives(fs_world *world, const fs_entity *entity);

#endif
