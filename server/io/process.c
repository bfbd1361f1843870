#include "io/process.h"

#include <signal.h>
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
