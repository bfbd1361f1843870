/* What is allowed in a pack, but probably not meant. */
#ifndef FS_PACK_WARNINGS_H
#define FS_PACK_WARNINGS_H

#include "pack/doubts.h"
#include "record/revision.h"

/* The one line that commands print as they load a pack. False if there is nothing to say. */
bool fs_pack_warning(const fs_pack *pack, fs_error *warning);

/* All of them. The rules may have errors. */
void fs_pack_find_warnings(const fs_doubts *doubts);

#endif
