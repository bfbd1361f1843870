/* Who may see what, worked out from the protocol's rules with none of the server's code. */
#ifndef FS_SIMULATION_AUDIENCE_H
#define FS_SIMULATION_AUDIENCE_H

#include "receipt.h"
#include "world/world.h"

/* These two leave distance aside. The first also leaves aside what the viewer omits. */
bool audience_has_event(const receipt *viewer, const fs_event *event);
bool audience_has_row(const receipt *viewer, const fs_world *world, fs_pool_kind kind,
                      const void *row);

heard_item audience_item_of_event(const fs_event *event, int32_t tick);
/* With only the fields that the viewer may see. */
heard_item audience_item_of_row(const receipt *viewer, const fs_world *world, fs_pool_kind kind,
                                const void *row);

#endif
