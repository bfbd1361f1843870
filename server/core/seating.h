/* How many a room takes, and that each player has one seat in it for each role. */
#ifndef FS_CORE_SEATING_H
#define FS_CORE_SEATING_H

#include "core/room.h"

int32_t fs_seating_limit(const fs_room *room, fs_role role);
/* A seat that `player` would replace counts as free. */
bool fs_seating_has_place(const fs_room *room, fs_role role, const fs_label *player);
/* Closes the player's connection, if it has one. Its entity leaves in the next tick. The empty id
 * is nobody's. */
void fs_seating_replace(fs_room *room, fs_role role, const fs_label *player);

#endif
