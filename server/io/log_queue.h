/* Carries the log's lines to stderr on a thread of its own, so that a full pipe or a stalled disk
 * holds up nobody who logs. */
#ifndef FS_IO_LOG_QUEUE_H
#define FS_IO_LOG_QUEUE_H

#include "base/buffer.h"

/* Appends the line that stands in for `count` lost ones. */
typedef void fs_log_loss_printer(fs_buffer *line, uint64_t count);

void fs_log_queue_start(fs_log_loss_printer *print_loss);
/* If stderr does not take what is left in time, the queue stays on, so later lines cannot block. */
void fs_log_queue_stop(void);
/* `line` ends with its only newline. False if the queue is off. */
bool fs_log_queue_add(fs_bytes line);
uint64_t fs_log_queue_lost_lines(void);

#endif
