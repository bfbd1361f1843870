/* The working folder of the targets that read files. Packs and scenarios can name any path, so
 * while an input runs, nothing outside that folder seems to exist. */
#ifndef FS_FUZZ_FOLDER_H
#define FS_FUZZ_FOLDER_H

#include "base/buffer.h"

void fuzz_folder_enter(void);
/* Empties it, if anything was written. */
void fuzz_folder_leave(void);

/* Makes the folders on the way. Does nothing if the path leads outside, or cannot be a file's. */
void fuzz_folder_write(const char *path, fs_bytes bytes);

#endif
