/* Reads a pack, checks it, and names it. */
#ifndef FS_PACK_LOAD_H
#define FS_PACK_LOAD_H

#include "pack/source.h"
#include "record/revision.h"

/* `source` is a built-in name, a file or a folder. The pack is named after it. */
bool fs_pack_load(const char *source, fs_pack *pack, fs_error *error);
/* The same, and appends to `paths` each file and folder that it looked for, even if it fails.
 * Each ends in a NUL. Loading shares no state, so any thread may do it. */
bool fs_pack_load_noting(const char *source, fs_pack *pack, fs_buffer *paths, fs_error *error);

#endif
