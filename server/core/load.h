/* Whether a core has more work than it can do on time, and what gives way. First it
 * refuses new rooms, and then it sends less often. Only the clock drops ticks. */
#ifndef FS_CORE_LOAD_H
#define FS_CORE_LOAD_H

#include "core/core.h"

typedef struct fs_load {
    /* Rises with each late tick and falls with each other one, between 0 and a second's worth. */
    int32_t pressure;
    bool is_overloaded;

    /* Over this second, and what they came to in the last. */
    int32_t ticks;
    int64_t due_sends;
    int64_t skipped_sends;
    int32_t lost_send_hz;
} fs_load;

void fs_load_note_tick(fs_load *load, const fs_core_def *def, uint64_t lateness_ns);
bool fs_load_is_behind(const fs_core_def *def, uint64_t lateness_ns);
/* The most, while none is skipped. */
int32_t fs_load_ticks_between_sends(const fs_core_def *def);
/* Ask once for each send that is due. */
bool fs_load_allows_send(fs_core *core, bool is_behind, int32_t ticks_since_last);

#endif
