/* A skill in its caster's hands: cast, then a launch and a land for each section. */
#ifndef FS_COMBAT_CASTING_H
#define FS_COMBAT_CASTING_H

#include "world/decisions.h"

/* What the cast would get now. */
fs_answer fs_casting_check(const fs_world *world, const fs_entity *caster,
                           const fs_cast_command *cast);
fs_answer fs_casting_start(fs_world *world, fs_entity *caster, const fs_cast_command *cast);
/* An attack event with no cast, cost or effects. */
fs_answer fs_casting_stage(fs_world *world, fs_entity *caster,
                           const fs_play_attack_effect_command *stage);
/* Sections that have been released fly on. False if it was not using a skill. */
bool fs_casting_cancel(fs_world *world, fs_entity *caster, const fs_cause *cause);
/* One tick. */
void fs_casting_update(fs_world *world, fs_entity *caster);

#endif
