#include "io/trimmer.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Seldom, since a tick that allocates during a pass may wait for it. */
enum { PERIOD_MS = 10000 };

static void trim(uv_timer_t *timer)
{
    (void)timer;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void fs_trimmer_start(fs_trimmer *trimmer, uv_loop_t *loop)
{
    uv_timer_init(loop, &trimmer->timer);
    uv_timer_start(&trimmer->timer, trim, PERIOD_MS, PERIOD_MS);
}

void fs_trimmer_close(fs_trimmer *trimmer)
{
    uv_close((uv_handle_t *)&trimmer->timer, NULL);
}
