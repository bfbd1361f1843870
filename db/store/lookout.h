/* A thread that looks at something every so often, until it is dismissed. */
#ifndef FS_STORE_LOOKOUT_H
#define FS_STORE_LOOKOUT_H

#include "store/worker.h"

/* Set the first three. It must not move. */
typedef struct fs_lookout {
    void (*look)(void *context);
    void *context;
    uint64_t interval_ns;

    fs_worker worker;
    pthread_mutex_t mutex;
    pthread_cond_t dismissed;
    bool is_dismissed;
} fs_lookout;

void fs_lookout_start(fs_lookout *lookout);
/* False if it is stuck, as for fs_worker_join. */
bool fs_lookout_dismiss(fs_lookout *lookout, int32_t patience_ms);

#endif
