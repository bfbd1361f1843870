/* Holds what a player or spectator was told in a zone against the guarantee of docs/zones.md. */
#ifndef FS_SIMULATION_ZONE_AUDIT_H
#define FS_SIMULATION_ZONE_AUDIT_H

#include "receipt.h"
#include "world/world.h"

/* For each tick of the replay, in order, with the world at its end. */
void zone_audit_tick(receipt *viewer, const fs_world *world, fs_events events);

#endif
