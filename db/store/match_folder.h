/* Puts stored matches in a folder as ID.fsr, each whole or not at all. */
#ifndef FS_STORE_MATCH_FOLDER_H
#define FS_STORE_MATCH_FOLDER_H

#include "store/matches.h"

/* Makes the folder if it is missing, and tries a write in it. */
bool fs_match_folder_check(const char *folder, fs_error *error);

/* When it succeeds, the file is durable. The match must not change meanwhile. */
bool fs_match_folder_write(const char *folder, fs_store *store, const fs_stored_match *match,
                           fs_error *error);

#endif
