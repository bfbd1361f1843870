/* A world's whole state as bytes that mean the same on every machine. docs/matches.md has the
 * format. */
#ifndef FS_WORLD_SNAPSHOT_H
#define FS_WORLD_SNAPSHOT_H

#include "base/buffer.h"
#include "world/world.h"

/* Appends to `out`. */
void fs_snapshot_save(const fs_world *world, fs_buffer *out);

/* The same for a world that holds only this player, with what its client may know and needs in
 * order to predict it. */
void fs_snapshot_save_own(const fs_world *world, const fs_entity *entity, fs_buffer *out);

/* `def` is that of the saved world, as it was then or earlier. The bytes are not trusted: NULL if
 * they are no sound world. */
fs_world *fs_snapshot_load(const fs_world_def *def, fs_bytes bytes, fs_error *error);

#endif
