/* The GFX that last: a skill's fly, hit and ground, and those of statuses. Each gets an `end`. */
#ifndef FS_PRESENTATION_GFX_H
#define FS_PRESENTATION_GFX_H

#include "world/world.h"

void fs_gfx_show_flight(fs_world *world, const fs_flight_note *note);
/* Makes the entity's state GFX those that its statuses and shape call for: none, if it has left. */
void fs_gfx_show_statuses(fs_world *world, int32_t entity_id);
void fs_gfx_end_due(fs_world *world);

#endif
