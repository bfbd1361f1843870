/* A client's options, and the join that they make. */
#ifndef FS_CLIENT_JOINING_H
#define FS_CLIENT_JOINING_H

#include "client/core.h"

/* Checks them, and copies them into the client. */
bool fs_joining_take_options(fs_client *client, const fs_client_def *def, fs_error *error);
/* The first join, or one that resumes. */
void fs_joining_write(const fs_client *client, fs_buffer *out);

#endif
