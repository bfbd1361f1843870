/* The admin port: health, metrics and the operator's API. Give it a loop that does not tick. */
#ifndef FS_ADMIN_ADMIN_H
#define FS_ADMIN_ADMIN_H

#include <uv.h>

#include "io/controls.h"

/* All that it points to must outlive the admin port. */
typedef struct fs_admin_def {
    const char *host;
    int32_t port; /* 0 for any that is free. */
    fs_controls *controls;
    const char *database;
    fs_secret_pair secrets;
} fs_admin_def;

typedef struct fs_admin fs_admin;

/* It logs its address. NULL on an error. Either way, run the loop afterwards. */
fs_admin *fs_admin_start(uv_loop_t *loop, const fs_admin_def *def, fs_error *error);
/* On the loop's thread. It closes every socket, so that the loop runs out. */
void fs_admin_stop(fs_admin *admin);
/* Once the loop has run out. */
void fs_admin_free(fs_admin *admin);

#endif
