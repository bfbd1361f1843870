/* How fast one client may send. What it does not use is saved up for a while, so that a link that
 * has stalled can catch up. */
#ifndef FS_CORE_ALLOWANCE_H
#define FS_CORE_ALLOWANCE_H

#include "core/core.h"

/* False if it is past the rate, and to be rejected. */
bool fs_allowance_take_command(fs_connection *connection);

#endif
