/* The files that make up a database: its own, those of SQLite, and our two locks. */
#ifndef FS_STORE_FILES_H
#define FS_STORE_FILES_H

#include <stdbool.h>

/* If there is no such file, makes an empty one that only its owner can read, since it will hold the
 * key of resume tokens. SQLite gives the WAL the same mode, and reports any failure. */
void fs_store_files_create(const char *database);
/* By name as well, since all but the first come and go. */
bool fs_store_files_include(const char *database, const char *path);
void fs_store_files_remove(const char *database);

#endif
