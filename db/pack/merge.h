/* Joins two sorted documents into the first. Maps join key by key. */
#ifndef FS_PACK_MERGE_H
#define FS_PACK_MERGE_H

#include "data/problems.h"

/* Anything else in `overlay` replaces what `base` has, and null removes it. */
void fs_merge_over(fs_arena *arena, fs_node *base, const fs_node *overlay);

/* For the files of one folder, which have no order: it is a problem if both give the same thing. */
void fs_merge_beside(fs_arena *arena, fs_node *base, const fs_node *sibling, fs_problems *problems);

#endif
