/* The answers to /healthz and /readyz. Each returns the HTTP status, and gives a new body. */
#ifndef FS_ADMIN_HEALTH_H
#define FS_ADMIN_HEALTH_H

#include <jansson.h>

#include "io/controls.h"

/* It fails only when a restart would help. */
int fs_health_of(const fs_server_status *status, json_t **body);
int fs_readiness_of(const fs_server_status *status, json_t **body);

#endif
