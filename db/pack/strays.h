/* Finds tables that were saved into a pack's folder in a format that is not read. */
#ifndef FS_PACK_STRAYS_H
#define FS_PACK_STRAYS_H

#include "data/problems.h"

/* `document` is what the folder's other files gave. A workbook beside its own CSV is no stray. */
void fs_strays_report(const char *folder, const fs_node *document, fs_arena *arena,
                      fs_problems *problems);

#endif
