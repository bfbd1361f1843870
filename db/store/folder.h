/* Makes a new name in a folder survive a power cut. */
#ifndef FS_STORE_FOLDER_H
#define FS_STORE_FOLDER_H

#include "base/error.h"

bool fs_folder_sync(const char *folder, fs_error *error);

#endif
