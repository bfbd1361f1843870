/* The list of rooms that anyone may see, as JSON. */
#ifndef FS_CORE_LISTING_H
#define FS_CORE_LISTING_H

#include "core/core.h"

enum { FS_LISTED_ROOMS_MAX = 200 };

/* Appends the first rooms by name, and the count of all. False if joins need tickets: a room's
 * name is then only for those whom the backend tells. Ask the first core of a crew. */
bool fs_listing_write(const fs_core *core, fs_buffer *out);

#endif
