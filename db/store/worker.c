#include "store/worker.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "base/units.h"

enum { JOIN_NAP_MS = 5, SUSPENDED_MS = 1000 };

static void *run_to_end(void *argument)
{
    fs_worker *worker = argument;
    worker->run(worker->context);
    worker->has_ended = true;
    return NULL;
}

void fs_worker_start(fs_worker *worker, void (*run)(void *context), void *context)
{
    worker->run = run;
    worker->context = context;
    worker->has_ended = false;
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    /* A crash must still reach a sanitizer's handler. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    if (pthread_create(&worker->thread, NULL, run_to_end, worker) != 0)
        abort();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool fs_worker_join(fs_worker *worker, int32_t patience_ms)
{
    unsigned steps_seen = worker->steps_done;
    uint64_t since_ns = fs_worker_now_ns();
    for (uint64_t now_ns = since_ns; !worker->has_ended;) {
        if (now_ns - since_ns >= (uint64_t)patience_ms * FS_NS_PER_MS)
            return false;
        uint64_t before_ns = now_ns;
        fs_worker_nap(JOIN_NAP_MS);
        now_ns = fs_worker_now_ns();
        /* The time for which the whole process was suspended is not the worker's fault. */
        if (now_ns - before_ns > (uint64_t)SUSPENDED_MS * FS_NS_PER_MS)
            since_ns += now_ns - before_ns;
        if (worker->steps_done != steps_seen) {
            steps_seen = worker->steps_done;
            since_ns = now_ns;
        }
    }
    pthread_join(worker->thread, NULL);
    return true;
}

void fs_worker_nap(int32_t ms)
{
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000L}, NULL);
}

uint64_t fs_worker_now_ns(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}
