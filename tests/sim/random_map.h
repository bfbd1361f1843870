/* The map of a random pack. All is near the origin, so strikes find targets and bodies meet walls.
 */
#ifndef FS_TESTS_SIM_RANDOM_MAP_H
#define FS_TESTS_SIM_RANDOM_MAP_H

#include "base/buffer.h"

/* Each other table of a random pack has this many rows, such as `npcs0` to `npcs4`. */
enum { RANDOM_ROWS = 5 };

/* Appends the value of `maps`, whose one row is `maps0`. */
void random_maps_write(uint64_t *random, fs_buffer *yaml);

#endif
