/* A small pack to start from. */
#ifndef FS_PACK_STARTER_H
#define FS_PACK_STARTER_H

#include "base/error.h"

#define FS_STARTER_SCENARIO "try.scenario"

typedef struct fs_starter_file {
    const char *name;
    const char *text;
} fs_starter_file;

/* Ends with a NULL name. */
extern const fs_starter_file fs_starter_files[];

/* Makes the folder if need be. It writes every file or none, and replaces nothing. */
bool fs_starter_write(const char *folder, fs_error *error);

#endif
