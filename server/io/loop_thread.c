#include "io/loop_thread.h"

#include <stdlib.h>

static void on_asked_to_stop(uv_async_t *stop)
{
    fs_loop_thread *self = stop->data;
    if (self->on_stop)
        self->on_stop(self->context);
    uv_close((uv_handle_t *)stop, NULL);
}

void fs_loop_thread_init(fs_loop_thread *self)
{
    if (uv_loop_init(&self->loop) != 0 ||
        uv_async_init(&self->loop, &self->stop, on_asked_to_stop) != 0)
        abort();
    self->stop.data = self;
}

static void run(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

void fs_loop_thread_start(fs_loop_thread *self)
{
    if (uv_thread_create(&self->thread, run, &self->loop) != 0)
        abort();
}

void fs_loop_thread_finish(fs_loop_thread *self, void (*on_stop)(void *), void *context)
{
    self->on_stop = on_stop;
    self->context = context;
    uv_async_send(&self->stop);
    uv_thread_join(&self->thread);
    uv_loop_close(&self->loop);
}
