/* A change of rules between two ticks. What is in progress keeps the rows that it began with, and
 * so does whatever refers to a row that is gone. */
#ifndef FS_WORLD_RELOADING_H
#define FS_WORLD_RELOADING_H

#include "world/emit.h"

/* Refused if the world's shelf lacks the revision, or the revision lacks the world's map. */
fs_answer fs_reloading_reload(fs_world *world, fs_text revision);

/* Whether the world runs under these rules, or still holds any row of theirs. */
bool fs_reloading_holds(const fs_world *world, const fs_rules *rules);

#endif
