/* Whether a core has more work than it can do on time. A single stall does not count. */
#ifndef FS_CORE_LOAD_H
#define FS_CORE_LOAD_H

#include "core/core.h"

typedef struct fs_load {
    /* Rises with each late tick and falls with each other one, between 0 and a second's worth. */
    int32_t pressure;
    bool is_overloaded;
} fs_load;

void fs_load_note_tick(fs_load *load, const fs_core_def *def, uint64_t lateness_ns);

#endif
