/* An attack's life: started, signaled when it strikes, finished. */
#ifndef FS_COMBAT_ATTACKS_H
#define FS_COMBAT_ATTACKS_H

#include "world/world.h"

void fs_attacks_start(fs_world *world, fs_entity *attacker, const fs_command *command);
/* Finishes the entity's attacks that have not struck. The interval keeps running. */
void fs_attacks_cancel(fs_world *world, const fs_entity *attacker);
/* All due strikes pick their targets, and only then does this tick's damage land. */
void fs_attacks_strike(fs_world *world);

#endif
