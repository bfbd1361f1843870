#include "io/ticker.h"

#include <unistd.h>
#ifdef __linux__
#include <sys/timerfd.h>
#endif

#include "core/clock.h"

static void on_timer(uv_timer_t *timer);

static void arm(fs_ticker *ticker, uint64_t deadline_ns)
{
#ifdef __linux__
    if (ticker->timer_file >= 0) {
        /* Setting it also clears its count, so it never needs a read. */
        struct itimerspec when = {.it_value = {.tv_sec = (time_t)(deadline_ns / FS_NS_PER_S),
                                               .tv_nsec = (long)(deadline_ns % FS_NS_PER_S)}};
        timerfd_settime(ticker->timer_file, TFD_TIMER_ABSTIME, &when, NULL);
        return;
    }
#endif
    uv_update_time(ticker->handle.any.loop);
    uint64_t now_ns = uv_hrtime();
    /* Never 0, which would run again before any socket is served. */
    uint64_t wait_ms = deadline_ns > now_ns ? (deadline_ns - now_ns) / FS_NS_PER_MS + 1 : 1;
    uv_timer_start(&ticker->handle.timer, on_timer, wait_ms, 0);
}

static void fire(fs_ticker *ticker)
{
    uint64_t deadline_ns = ticker->on_due(ticker->context);
    if (!uv_is_closing(&ticker->handle.any))
        arm(ticker, deadline_ns);
}

static void on_timer(uv_timer_t *timer)
{
    fire(timer->data);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    fire(poll->data);
}

void fs_ticker_start(fs_ticker *ticker, uv_loop_t *loop, uint64_t (*on_due)(void *), void *context)
{
    *ticker = (fs_ticker){.on_due = on_due, .context = context, .timer_file = -1};
#ifdef __linux__
    ticker->timer_file = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
#endif
    if (ticker->timer_file >= 0) {
        uv_poll_init(loop, &ticker->handle.poll, ticker->timer_file);
        uv_poll_start(&ticker->handle.poll, UV_READABLE, on_readable);
    } else {
        uv_timer_init(loop, &ticker->handle.timer);
    }
    ticker->handle.any.data = ticker;
    arm(ticker, uv_hrtime());
}

void fs_ticker_close(fs_ticker *ticker)
{
    uv_close(&ticker->handle.any, NULL);
    if (ticker->timer_file >= 0)
        close(ticker->timer_file);
}
