/* Work that other threads hand to a loop. It is done in order, between ticks. */
#ifndef FS_IO_MAILBOX_H
#define FS_IO_MAILBOX_H

#include <uv.h>

#include "base/buffer.h"

typedef void fs_letter_handler(void *context, void *content);

typedef struct fs_mailbox {
    uv_async_t bell;
    uv_mutex_t mutex;
    fs_buffer letters;
    void *context;
} fs_mailbox;

void fs_mailbox_open(fs_mailbox *mailbox, uv_loop_t *loop, void *context);
void fs_mailbox_post(fs_mailbox *mailbox, fs_letter_handler *handle, void *content);
/* From the handler of the last letter. */
void fs_mailbox_close(fs_mailbox *mailbox);

#endif
