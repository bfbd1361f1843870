/* Copies a database as it is at one moment. It only reads, so a server's writes never wait. */
#ifndef FS_STORE_BACKUP_H
#define FS_STORE_BACKUP_H

#include <signal.h>

#include "base/error.h"

typedef struct fs_backup_def {
    const char *database;
    const char *path;
    bool may_replace;
    const volatile sig_atomic_t *is_cancelled;
} fs_backup_def;

/* What the copy holds. */
typedef struct fs_backup {
    int64_t bytes;
    int64_t matches;
    int64_t open_matches;
    int64_t revisions;
} fs_backup;

/* The file appears whole and durable, or not at all. Only its owner can read it. */
bool fs_backup_write(const fs_backup_def *def, fs_backup *backup, fs_error *error);

#endif
