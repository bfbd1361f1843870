/* The packs of db/packs, which the build turns into a table. */
#ifndef FS_PACK_BUILT_IN_H
#define FS_PACK_BUILT_IN_H

#include "base/buffer.h"

#define FS_DEFAULT_PACK "arena"

typedef struct fs_built_in_pack {
    const char *name;
    fs_bytes yaml;
} fs_built_in_pack;

/* Ends with a NULL name. */
extern const fs_built_in_pack fs_built_in_packs[];

#endif
