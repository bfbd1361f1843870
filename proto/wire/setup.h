/* What follows a welcome and is the same for all of a room's clients. */
#ifndef FS_WIRE_SETUP_H
#define FS_WIRE_SETUP_H

#include "base/buffer.h"
#include "world/world.h"

/* Appends the `layouts` frame, then the `rules` frames. */
void fs_setup_write(const fs_world_def *world, fs_buffer *out);

/* The `rules` frames alone, for a reload. */
void fs_setup_write_rules(const fs_world_def *world, fs_buffer *out);

/* How the field travels: "int", "bool", "name" or "text". */
const char *fs_setup_kind_of(const fs_field *field);

#endif
