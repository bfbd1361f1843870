#include "store/worker.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { JOIN_NAP_MS = 5 };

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
    /* Naps are counted, not timed, so that a process that was suspended keeps its patience. */
    for (int32_t waited_ms = 0; !worker->has_ended; waited_ms += JOIN_NAP_MS) {
        if (worker->steps_done != steps_seen) {
            steps_seen = worker->steps_done;
            waited_ms = 0;
        }
        if (waited_ms >= patience_ms)
            return false;
        fs_worker_nap(JOIN_NAP_MS);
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
