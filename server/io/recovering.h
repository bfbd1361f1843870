/* Gives new cores the matches that their database has open, and logs what became of them. */
#ifndef FS_IO_RECOVERING_H
#define FS_IO_RECOVERING_H

#include "core/core.h"
#include "store/store.h"

/* Nothing else may be using the cores or the store. A match that cannot be read is left for the
 * next start. Returns how many it reopened or closed. */
size_t fs_recovering_run(fs_crew *crew, fs_core *const *cores, fs_store *store);

#endif
