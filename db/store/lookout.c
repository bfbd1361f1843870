#include "store/lookout.h"

#include <stdlib.h>
#include <time.h>

#include "base/units.h"

/* False once it is dismissed. */
static bool wait_to_look(fs_lookout *self)
{
    uint64_t until_ns = fs_worker_now_ns() + self->interval_ns;
    const struct timespec until = {(time_t)(until_ns / FS_NS_PER_S),
                                   (long)(until_ns % FS_NS_PER_S)};
    pthread_mutex_lock(&self->mutex);
    if (!self->is_dismissed)
        pthread_cond_timedwait(&self->dismissed, &self->mutex, &until);
    bool goes_on = !self->is_dismissed;
    pthread_mutex_unlock(&self->mutex);
    return goes_on;
}

static void look_until_dismissed(void *lookout)
{
    fs_lookout *self = lookout;
    while (wait_to_look(self))
        self->look(self->context);
}

void fs_lookout_start(fs_lookout *self)
{
    pthread_condattr_t monotonic;
    if (pthread_mutex_init(&self->mutex, NULL) != 0 || pthread_condattr_init(&monotonic) != 0 ||
        pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC) != 0 ||
        pthread_cond_init(&self->dismissed, &monotonic) != 0)
        abort();
    pthread_condattr_destroy(&monotonic);
    fs_worker_start(&self->worker, look_until_dismissed, self);
}

bool fs_lookout_dismiss(fs_lookout *self, int32_t patience_ms)
{
    pthread_mutex_lock(&self->mutex);
    self->is_dismissed = true;
    pthread_mutex_unlock(&self->mutex);
    pthread_cond_signal(&self->dismissed);
    if (!fs_worker_join(&self->worker, patience_ms))
        return false;
    pthread_cond_destroy(&self->dismissed);
    pthread_mutex_destroy(&self->mutex);
    return true;
}
