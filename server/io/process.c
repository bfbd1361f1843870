#include "io/process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/memory.h"

size_t fs_process_prepare_for_sockets(void)
{
    signal(SIGPIPE, SIG_IGN);
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    return (size_t)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur);
}

/* Of cgroup v2, rounded up; 0 if there is none. The file holds "max" or a quota, and a period. */
static long quota_in_cores(void)
{
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file)
        return 0;
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    long quota = rest ? strtol(line, &rest, 10) : 0;
    long period = quota > 0 ? strtol(rest, NULL, 10) : 0;
    return period > 0 ? (quota + period - 1) / period : 0;
}

int32_t fs_process_cores(void)
{
    long cores = uv_available_parallelism();
    long quota = quota_in_cores();
    return (int32_t)(quota > 0 && quota < cores ? quota : cores);
}

static void on_signal(uv_signal_t *handle, int number)
{
    fs_stop_signals *signals = handle->data;
    signals->last_signal = number;
    signals->on_stop(signals->context);
}

void fs_stop_signals_start(fs_stop_signals *signals, uv_loop_t *loop, void (*on_stop)(void *),
                           void *context)
{
    const int numbers[] = {SIGINT, SIGTERM};
    signals->on_stop = on_stop;
    signals->context = context;
    for (size_t i = 0; i < FS_COUNT(numbers); i++) {
        uv_signal_t *handle = &signals->handles[i];
        uv_signal_init(loop, handle);
        handle->data = signals;
        uv_signal_start(handle, on_signal, numbers[i]);
        uv_unref((uv_handle_t *)handle);
    }
}

void fs_stop_signals_close_with_loop(fs_stop_signals *signals, uv_loop_t *loop)
{
    for (size_t i = 0; i < FS_COUNT(signals->handles); i++)
        uv_close((uv_handle_t *)&signals->handles[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}
