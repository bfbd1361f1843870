/* What a process with many sockets needs of the system. */
#ifndef FS_IO_PROCESS_H
#define FS_IO_PROCESS_H

#include <stddef.h>
#include <uv.h>

/* Ignores SIGPIPE, and raises the limit on open files as far as it goes. Returns that limit. */
size_t fs_process_prepare_for_sockets(void);

/* The processors that it may use, by its affinity and its container's quota. At least 1. */
int32_t fs_process_cores(void);

/* Calls `on_stop` at each SIGINT or SIGTERM. It does not keep the loop running. */
typedef struct fs_stop_signals {
    uv_signal_t handles[2];
    void (*on_stop)(void *context);
    void *context;
    int last_signal;
} fs_stop_signals;

void fs_stop_signals_start(fs_stop_signals *signals, uv_loop_t *loop, void (*on_stop)(void *),
                           void *context);
/* Also closes the loop, whose other handles must be closed already. */
void fs_stop_signals_close_with_loop(fs_stop_signals *signals, uv_loop_t *loop);

#endif
