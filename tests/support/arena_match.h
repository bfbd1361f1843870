/* A match of the arena that a test steps itself, so that it can do what no scenario can. */
#ifndef FS_SUPPORT_ARENA_MATCH_H
#define FS_SUPPORT_ARENA_MATCH_H

#include "record/match.h"

/* Its records are appended to `file`. */
fs_match *arena_match_begin(fs_buffer *file);

#endif
