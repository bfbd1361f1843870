/* Rebuilds the rooms that were open when a server was killed. */
#ifndef FS_CORE_RECOVERY_H
#define FS_CORE_RECOVERY_H

#include "core/core.h"

typedef enum fs_recovery {
    FS_RECOVERY_REOPENED, /* Its players are held, as if they had just dropped. */
    FS_RECOVERY_CLOSED,   /* It cannot go on, so it was given its end record. */
    FS_RECOVERY_UNSOUND,  /* It was left as it is. */
} fs_recovery;

/* Call it before the first tick, for each match that has no end record, oldest first. `why`
 * explains any outcome but the first. */
fs_recovery fs_recovery_take_up(fs_core *core, fs_match_source source, fs_error *why);
/* Makes the first tick due now, however long that took. */
void fs_recovery_finish(fs_core *core, fs_core_time now);

#endif
