/* The metrics of metrics.def, in Prometheus's text format. */
#ifndef FS_ADMIN_METRICS_H
#define FS_ADMIN_METRICS_H

#include "admin/process_use.h"
#include "io/controls.h"

#define FS_METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

void fs_metrics_write(fs_buffer *out, const fs_server_status *status, const fs_process_use *process,
                      int64_t started_unix_s);

#endif
