/* An NPC's brain: idle, chase, attack, leash. It acts only by a player's commands, and by a
 * director's to heal and to get home. */
#ifndef FS_INHABITANTS_MINDS_H
#define FS_INHABITANTS_MINDS_H

#include "world/world.h"

/* Lets each NPC whose turn it is decide. */
void fs_minds_think(fs_world *world);
/* An NPC goes for an enemy that hurts it, if it is idle or chasing one that is further off.
 * `attacker` may be NULL. */
void fs_minds_provoke(fs_world *world, fs_entity *victim, const fs_entity *attacker);
/* Makes an NPC idle, with no target. */
void fs_minds_forget(fs_world *world, fs_entity *entity);

#endif
