/* A libuv loop on a thread of its own. */
#ifndef FS_IO_LOOP_THREAD_H
#define FS_IO_LOOP_THREAD_H

#include <uv.h>

typedef struct fs_loop_thread {
    uv_loop_t loop;
    uv_thread_t thread;
    uv_async_t stop;
    void (*on_stop)(void *context);
    void *context;
} fs_loop_thread;

/* Between these two, the caller may start handles on the loop. */
void fs_loop_thread_init(fs_loop_thread *self);
void fs_loop_thread_start(fs_loop_thread *self);
/* Calls any `on_stop` on that thread, and waits until the loop has run out of handles. */
void fs_loop_thread_finish(fs_loop_thread *self, void (*on_stop)(void *), void *context);

#endif
