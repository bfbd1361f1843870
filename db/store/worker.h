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
    atomic_uint steps_done; /* `run` may raise it to show that it is getting somewhere. */
    atomic_bool has_ended;
} fs_worker;

/* How something that has a worker came to stop. All but the first come with an error. */
typedef enum fs_ending {
    FS_ENDING_CLEAN,
    FS_ENDING_FAILED,
    FS_ENDING_STUCK, /* Its thread lives on, so it has not been freed. */
} fs_ending;

/* The thread takes no signals, so a closed pipe or a limit on file size is an error, not death. */
void fs_worker_start(fs_worker *worker, void (*run)(void *context), void *context);
/* False if it goes this long without ending or doing a step. It may yet wake, so nothing that it
 * uses may then be freed. */
bool fs_worker_join(fs_worker *worker, int32_t patience_ms);

void fs_worker_nap(int32_t ms);
/* Monotonic. */
uint64_t fs_worker_now_ns(void);

#endif
