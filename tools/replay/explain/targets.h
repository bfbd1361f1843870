/* The part of an attack's watch that gives each entity its verdict. */
#ifndef FS_EXPLAIN_TARGETS_H
#define FS_EXPLAIN_TARGETS_H

#include "replay/explain/attack.h"

/* "spawn", "revival" or "teleport" if the event puts its entity somewhere, or else NULL. */
const char *fs_placing_of(const fs_event *event);

void fs_explain_sighting(fs_attack_watch *watch, const fs_world *world,
                         const fs_decision *decision);
void fs_explain_landing(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision);
void fs_explain_hit(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision);
void fs_explain_miss(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision);

#endif
