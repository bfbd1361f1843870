/* How fast one client may send. What it does not use is saved up for a while, so that a link that
 * has stalled can catch up. */
#ifndef FS_CORE_ALLOWANCE_H
#define FS_CORE_ALLOWANCE_H

#include "core/seat.h"

/* False if it is past the rate. These are the seat's, so that a new connection gains nothing. */
bool fs_allowance_take_command(fs_seat *seat);
bool fs_allowance_take_resume(fs_seat *seat);

#endif
