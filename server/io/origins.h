/* Which web pages may use the server from their visitors' browsers. */
#ifndef FS_IO_ORIGINS_H
#define FS_IO_ORIGINS_H

#include "websocket/http.h"

typedef struct fs_origins {
    const char *const *allowed; /* Each has passed fs_origin_check. */
    size_t allowed_count;
    /* The name that it listens on if that is loopback, or else NULL. */
    const char *loopback_host;
} fs_origins;

/* Whether a list of allowed origins may hold this. */
bool fs_origin_check(const char *entry, fs_error *error);

bool fs_origins_admit(const fs_origins *origins, const fs_http_head *request, bool is_upgrade,
                      fs_error *error);

#endif
