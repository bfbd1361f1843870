/* Gives freed memory back to the system. glibc keeps it, so the process would stay as large as at
 * its busiest moment, and creep above that as the heap fragments. */
#ifndef FS_IO_TRIMMER_H
#define FS_IO_TRIMMER_H

#include <uv.h>

typedef struct fs_trimmer {
    uv_timer_t timer;
} fs_trimmer;

/* A pass may take milliseconds, so use a loop that runs no ticks. */
void fs_trimmer_start(fs_trimmer *trimmer, uv_loop_t *loop);
void fs_trimmer_close(fs_trimmer *trimmer);

#endif
