/* Finds every key that a map gives twice. */
#ifndef FS_DATA_REPEATS_H
#define FS_DATA_REPEATS_H

#include "data/problems.h"

/* Sorts the document, and leaves one of each key so that checking can go on. Repeated maps are
 * joined, so that nothing in the second seems to be missing. */
void fs_repeats_settle(fs_node *document, fs_arena *arena, fs_problems *problems);

#endif
