/* What a section of a skill does at the end of its flight. */
#ifndef FS_COMBAT_ARRIVALS_H
#define FS_COMBAT_ARRIVALS_H

#include "world/world.h"

/* Signals the attack, picks its targets, and queues their blows. */
void fs_arrivals_arrive(fs_world *world, fs_attack *attack, const fs_flight *flight);
/* It never got there: there is no signal, and its target is `missed`. */
void fs_arrivals_fall_short(fs_world *world, const fs_attack *attack, fs_miss_reason reason);

#endif
