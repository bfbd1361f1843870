/* A connection's way in: bytes become frames, and frames become joins and waiting commands. */
#ifndef FS_CORE_REQUESTS_H
#define FS_CORE_REQUESTS_H

#include "core/connection.h"

/* Reads what the client sent while it waited for its welcome. */
void fs_requests_resume(fs_connection *connection);

#endif
