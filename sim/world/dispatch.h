/* Hands each command to the part of the simulation that takes it. */
#ifndef FS_WORLD_DISPATCH_H
#define FS_WORLD_DISPATCH_H

#include "world/emit.h"

/* Applies the command or rejects it. A presentation command waits for the end of the tick. */
void fs_dispatch(fs_world *world, const fs_command *command);

/* The checks that every command but a spawn goes through. `entity` is NULL if there is none. */
fs_answer fs_dispatch_check(const fs_command *command, const fs_entity *entity);

#endif
