#include "io/ticker.h"

#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/timerfd.h>
#endif

#include "core/clock.h"

/* A command waits for its tick anyway, so a nap delays only the answer to a ping. */
#define NAP_NS_MAX (2500 * FS_NS_PER_US)

static void wake_for_timer(uv_timer_t *timer)
{
    (void)timer;
}

static void wake_for_haste(uv_idle_t *idle)
{
    (void)idle;
}

static void wake_for_file(uv_poll_t *poll, int status, int events)
{
    (void)poll;
    (void)status;
    (void)events;
}

static void arm(fs_ticker *ticker, uint64_t wait_ns)
{
#ifdef __linux__
    if (ticker->timer_file >= 0) {
        /* Setting it also clears its count, so it never needs a read. */
        uint64_t when_ns = ticker->deadline_ns;
        struct itimerspec when = {.it_value = {.tv_sec = (time_t)(when_ns / FS_NS_PER_S),
                                               .tv_nsec = (long)(when_ns % FS_NS_PER_S)}};
        if (ticker->armed_ns != when_ns)
            timerfd_settime(ticker->timer_file, TFD_TIMER_ABSTIME, &when, NULL);
        ticker->armed_ns = when_ns;
        return;
    }
#endif
    /* Early, and the nap does the rest. */
    uv_update_time(ticker->alarm.any.loop);
    uv_timer_start(&ticker->alarm.timer, wake_for_timer, wait_ns / FS_NS_PER_MS - 1, 0);
}

static void on_before_poll(uv_prepare_t *prepare)
{
    fs_ticker *ticker = prepare->data;
    uint64_t now_ns = uv_hrtime();
    uint64_t wait_ns = ticker->deadline_ns > now_ns ? ticker->deadline_ns - now_ns : 0;
    if (wait_ns > NAP_NS_MAX) {
        uv_idle_stop(&ticker->haste);
        arm(ticker, wait_ns);
        return;
    }
    if (wait_ns > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)wait_ns}, NULL);
    uv_idle_start(&ticker->haste, wake_for_haste);
}

static void on_after_poll(uv_check_t *check)
{
    fs_ticker *ticker = check->data;
    if (uv_hrtime() >= ticker->deadline_ns)
        ticker->deadline_ns = ticker->on_due(ticker->context);
}

void fs_ticker_start(fs_ticker *ticker, uv_loop_t *loop, uint64_t (*on_due)(void *), void *context)
{
    *ticker = (fs_ticker){.on_due = on_due, .context = context, .timer_file = -1};
#ifdef __linux__
    ticker->timer_file = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
#endif
    if (ticker->timer_file >= 0) {
        uv_poll_init(loop, &ticker->alarm.poll, ticker->timer_file);
        uv_poll_start(&ticker->alarm.poll, UV_READABLE, wake_for_file);
    } else {
        uv_timer_init(loop, &ticker->alarm.timer);
    }
    uv_idle_init(loop, &ticker->haste);
    uv_prepare_init(loop, &ticker->before_poll);
    uv_check_init(loop, &ticker->after_poll);
    ticker->before_poll.data = ticker->after_poll.data = ticker;
    uv_prepare_start(&ticker->before_poll, on_before_poll);
    uv_check_start(&ticker->after_poll, on_after_poll);
}

void fs_ticker_close(fs_ticker *ticker)
{
    uv_close((uv_handle_t *)&ticker->before_poll, NULL);
    uv_close((uv_handle_t *)&ticker->haste, NULL);
    uv_close((uv_handle_t *)&ticker->after_poll, NULL);
    uv_close(&ticker->alarm.any, NULL);
    if (ticker->timer_file >= 0)
        close(ticker->timer_file);
}
