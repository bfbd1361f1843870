/* A timer for absolute deadlines on uv_hrtime's clock. */
#ifndef FS_IO_TICKER_H
#define FS_IO_TICKER_H

#include <uv.h>

typedef struct fs_ticker {
    /* Returns the next deadline. Sockets are served before it comes, even if it has passed. */
    uint64_t (*on_due)(void *context);
    void *context;
    /* A timerfd is several times as punctual as uv_timer, which counts whole milliseconds. It is
     * -1 where there is none. */
    int timer_file;
    union {
        uv_handle_t any;
        uv_poll_t poll;
        uv_timer_t timer;
    } handle;
} fs_ticker;

/* The first deadline is now. */
void fs_ticker_start(fs_ticker *ticker, uv_loop_t *loop, uint64_t (*on_due)(void *), void *context);
/* The ticker must last until the loop has run again. It may be called from `on_due`. */
void fs_ticker_close(fs_ticker *ticker);

#endif
