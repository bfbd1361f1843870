/* A timer for absolute deadlines on uv_hrtime's clock. While one is near, the loop sleeps until
 * then and reads its sockets in one batch, since each wake-up costs more than a read. */
#ifndef FS_IO_TICKER_H
#define FS_IO_TICKER_H

#include <uv.h>

typedef struct fs_ticker {
    /* Returns the next deadline. Sockets are served just before it comes, even if it has passed. */
    uint64_t (*on_due)(void *context);
    void *context;
    uint64_t deadline_ns;
    uint64_t armed_ns;
    uv_prepare_t before_poll;
    uv_idle_t haste; /* While it is active, the loop does not wait for sockets. */
    uv_check_t after_poll;
    /* A timerfd is several times as punctual as uv_timer, which counts whole milliseconds. It is
     * -1 where there is none. */
    int timer_file;
    union {
        uv_handle_t any;
        uv_poll_t poll;
        uv_timer_t timer;
    } alarm;
} fs_ticker;

/* The first deadline is now. */
void fs_ticker_start(fs_ticker *ticker, uv_loop_t *loop, uint64_t (*on_due)(void *), void *context);
/* The ticker must last until the loop has run again. It may be called from `on_due`. */
void fs_ticker_close(fs_ticker *ticker);

#endif
