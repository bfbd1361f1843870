/* What is allowed in a pack, but probably not meant. */
#ifndef FS_PACK_WARNINGS_H
#define FS_PACK_WARNINGS_H

#include "record/revision.h"

/* False if there is nothing to say. */
bool fs_pack_warning(const fs_pack *pack, fs_error *warning);

#endif
