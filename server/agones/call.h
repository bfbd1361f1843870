/* One HTTP request to the sidecar, on a connection of its own. */
#ifndef FS_AGONES_CALL_H
#define FS_AGONES_CALL_H

#include <uv.h>

#include "base/buffer.h"

/* Kubernetes keeps no object that comes near this. */
enum { FS_SIDECAR_LINE_BYTES_MAX = 4 << 20 };

typedef struct fs_sidecar_request {
    const char *target; /* Such as "POST /ready". NULL for no request. */
    char body[48];
} fs_sidecar_request;

typedef struct fs_sidecar_call_def {
    int32_t port;
    fs_sidecar_request request;
    uint64_t timeout_ms; /* For the answer, or for a stream's first line. */
    void *context;
    /* Set it to read the answer as a stream. False fails the call. */
    bool (*on_line)(void *context, fs_text line, fs_error *error);
    /* Comes once, unless the call is cancelled. `failure` is NULL after a whole 200. */
    void (*on_end)(void *context, const fs_error *failure);
} fs_sidecar_call_def;

typedef struct fs_sidecar_call fs_sidecar_call;

/* No callback comes before it returns. The call frees itself when it ends. */
fs_sidecar_call *fs_sidecar_call_start(uv_loop_t *loop, const fs_sidecar_call_def *def);
/* Not from the call's own callbacks. */
void fs_sidecar_call_cancel(fs_sidecar_call *call);

#endif
