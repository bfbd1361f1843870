/* A thread that waits for a disk on others' behalf, and so may never come back. */
#ifndef FS_STORE_WORKER_H
#define FS_STORE_WORKER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct fs_worker {
    pthread_t thread;
    void (*run)(void *context);
    void *context;
    atomic_bool has_ended;
} fs_worker;

/* The thread takes no signals, so a closed pipe or a limit on file size is an error, not death. */
void fs_worker_start(fs_worker *worker, void (*run)(void *context), void *context);
/* False if it has not ended in time. It may yet wake, so nothing that it uses may be freed. */
bool fs_worker_join(fs_worker *worker, int32_t wait_ms);

void fs_worker_nap(int32_t ms);
/* Monotonic. */
uint64_t fs_worker_now_ns(void);

#endif
