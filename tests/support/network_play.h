/* Ways for a game on the simulated network to play, and to be set up. */
#ifndef FS_SUPPORT_NETWORK_PLAY_H
#define FS_SUPPORT_NETWORK_PLAY_H

#include "support/network.h"

/* An `on_frame` that steers, attacks, switches, jumps and casts the skills of both built-in packs
 * at random. Some casts are at other entities. */
void play_at_random(network_game *game);

void play_teleport(const network_game *game, int32_t x, int32_t z);
/* The game's events of its own entity that are like the pattern. */
json_t *play_own_events(const network_game *game, const char *pattern);

#endif
