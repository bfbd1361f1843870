/* Makes a server an Agones game server, through the REST API of the sidecar in its pod. It belongs
 * on a loop that does not tick. */
#ifndef FS_AGONES_AGONES_H
#define FS_AGONES_AGONES_H

#include <uv.h>

#include "io/controls.h"

enum { FS_AGONES_ALLOCATION_S = 60, FS_AGONES_ALLOCATION_S_MAX = 3600 };

typedef struct fs_agones_def {
    int32_t port;         /* The sidecar's, on loopback. */
    int32_t allocation_s; /* How long an allocation waits for its room's first join. */
} fs_agones_def;

typedef struct fs_agones fs_agones;

/* From AGONES_SDK_HTTP_PORT. It is 0 if that is not set. */
bool fs_agones_find_port(int32_t *port, fs_error *error);

fs_agones *fs_agones_start(uv_loop_t *loop, fs_controls *controls, const fs_agones_def *def);
/* Tells the sidecar to shut down, and frees. The loop runs out within a second. Agones then deletes
 * the pod, so every record must be safe first. */
void fs_agones_stop(fs_agones *agones);

#endif
