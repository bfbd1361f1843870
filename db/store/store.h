/* A formshift database: one SQLite file with rule revisions and the journal of matches. */
#ifndef FS_STORE_STORE_H
#define FS_STORE_STORE_H

#include "base/error.h"

#define FS_DEFAULT_DATABASE "formshift.db"

enum { FS_STORE_VERSION = 1 };

/* Use it from one thread at a time. */
typedef struct fs_store fs_store;

typedef enum fs_store_mode {
    FS_STORE_READ,       /* An older file is read through a migrated copy, and left as it is. */
    FS_STORE_READ_AS_IS, /* For a backup, which the older release must still open. */
    FS_STORE_CHANGE,
    FS_STORE_WRITE, /* Makes the file if there is none. */
} fs_store_mode;

/* NULL on an error. A file that is newer, or another program's, is left untouched. */
fs_store *fs_store_open(const char *path, fs_store_mode mode, fs_error *error);
void fs_store_close(fs_store *store);

#endif
