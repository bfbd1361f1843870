/* Finds a name that a file gives only as the FNV-1a 32 of its lower case. */
#ifndef FS_MODEL_HASHED_NAMES_H
#define FS_MODEL_HASHED_NAMES_H

#include "base/text.h"

typedef struct fs_hashed_name {
    uint32_t hash;
    uint32_t order;
    const char *name;
} fs_hashed_name;

/* `items` needs room for all that will be added. */
typedef struct fs_hashed_names {
    fs_hashed_name *items;
    size_t count;
} fs_hashed_names;

void fs_hashed_names_add(fs_hashed_names *names, const char *name);
/* Call it between adding and finding. */
void fs_hashed_names_sort(fs_hashed_names *names);

/* Of names with one hash, the first added. NULL if there is none. */
const fs_hashed_name *fs_hashed_names_find(const fs_hashed_names *names, uint32_t hash);
/* `text` is a name, at best in its own case, or a hash: c21e3446, 0xc21e3446, {c21e3446} or
 * 3256759366. */
const fs_hashed_name *fs_hashed_names_resolve(const fs_hashed_names *names, const char *text);

#endif
