#include "io/log_queue.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "store/worker.h"

enum { QUEUE_BYTES_MAX = 256 * 1024, STOP_WAIT_MS = 2000 };

static struct {
    fs_worker worker;
    fs_log_loss_printer *print_loss;
    atomic_uint_least64_t lost_lines;

    /* Under the mutex, which is never held across a write. */
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool is_on;
    bool is_stopping;
    fs_buffer waiting;
    uint64_t overflow_count; /* Lines that came after `waiting` had filled. */

    /* The thread's. */
    uint64_t untold_count;
    bool is_mid_line;
} queue = {.mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static bool write_all(fs_bytes bytes)
{
    while (bytes.size > 0) {
        ssize_t written = write(STDERR_FILENO, bytes.data, bytes.size);
        if (written > 0) {
            fs_bytes_skip(&bytes, (size_t)written);
            queue.is_mid_line = bytes.size > 0;
        } else if (written < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (written == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

static bool tell_of_loss(void)
{
    if (queue.untold_count == 0)
        return true;
    fs_buffer line = {0};
    /* A disk that filled may have taken part of a line. */
    if (queue.is_mid_line)
        fs_buffer_print(&line, "\n");
    queue.print_loss(&line, queue.untold_count);
    if (write_all(fs_buffer_bytes(&line)))
        queue.untold_count = 0;
    fs_buffer_free(&line);
    return queue.untold_count == 0;
}

/* One write a line, so that lines stay whole in a pipe that other programs share. */
static void write_lines(fs_bytes lines)
{
    while (lines.size > 0) {
        const uint8_t *end = memchr(lines.data, '\n', lines.size);
        fs_bytes line = {lines.data, (size_t)(end - lines.data) + 1};
        if (!tell_of_loss() || !write_all(line)) {
            queue.untold_count++;
            queue.lost_lines++;
        }
        fs_bytes_skip(&lines, line.size);
    }
}

static void write_until_stopped(void *unused)
{
    (void)unused;
    pthread_mutex_lock(&queue.mutex);
    while (queue.waiting.size > 0 || !queue.is_stopping) {
        if (queue.waiting.size == 0) {
            pthread_cond_wait(&queue.changed, &queue.mutex);
            continue;
        }
        fs_buffer lines = queue.waiting;
        uint64_t overflow_count = queue.overflow_count;
        queue.waiting = (fs_buffer){0};
        queue.overflow_count = 0;
        pthread_mutex_unlock(&queue.mutex);
        write_lines(fs_buffer_bytes(&lines));
        fs_buffer_free(&lines);
        queue.untold_count += overflow_count;
        tell_of_loss();
        pthread_mutex_lock(&queue.mutex);
    }
    queue.is_on = false;
    pthread_mutex_unlock(&queue.mutex);
}

void fs_log_queue_start(fs_log_loss_printer *print_loss)
{
    pthread_mutex_lock(&queue.mutex);
    if (!queue.is_on) {
        queue.print_loss = print_loss;
        fs_worker_start(&queue.worker, write_until_stopped, NULL);
    }
    queue.is_on = true;
    queue.is_stopping = false;
    pthread_mutex_unlock(&queue.mutex);
}

void fs_log_queue_stop(void)
{
    pthread_mutex_lock(&queue.mutex);
    bool was_running = queue.is_on && !queue.is_stopping;
    queue.is_stopping = true;
    pthread_cond_signal(&queue.changed);
    pthread_mutex_unlock(&queue.mutex);
    if (was_running)
        fs_worker_join(&queue.worker, STOP_WAIT_MS);
}

bool fs_log_queue_add(fs_bytes line)
{
    pthread_mutex_lock(&queue.mutex);
    bool is_on = queue.is_on;
    if (is_on && queue.waiting.size < QUEUE_BYTES_MAX) {
        fs_buffer_append(&queue.waiting, line.data, line.size);
        pthread_cond_signal(&queue.changed);
    } else if (is_on) {
        queue.overflow_count++;
        queue.lost_lines++;
    }
    pthread_mutex_unlock(&queue.mutex);
    return is_on;
}

uint64_t fs_log_queue_lost_lines(void)
{
    return queue.lost_lines;
}
