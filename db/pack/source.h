/* Finds a pack's files, and follows its `extends`. */
#ifndef FS_PACK_SOURCE_H
#define FS_PACK_SOURCE_H

#include "base/buffer.h"
#include "data/problems.h"

bool fs_pack_is_built_in(const char *name);

/* The pack as one sorted document, not yet checked. It goes on past problems, and is false only if
 * the source cannot be opened. `paths` is as for fs_pack_load_noting. It and `warnings` may be
 * NULL. */
bool fs_pack_read(const char *source, fs_arena *arena, fs_node *document, fs_buffer *paths,
                  fs_problems *problems, fs_problems *warnings);

#endif
