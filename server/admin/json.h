/* Text for the admin port's answers. */
#ifndef FS_ADMIN_JSON_H
#define FS_ADMIN_JSON_H

#include <jansson.h>

#include "base/text.h"

/* Absent text is null. Anyone can edit a database, so bytes that are not UTF-8 become '?'. */
json_t *fs_admin_text(fs_text text);

#endif
