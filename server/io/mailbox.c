#include "io/mailbox.h"

#include <stdlib.h>

typedef struct letter {
    fs_letter_handler *handle;
    void *content;
} letter;

static void on_bell(uv_async_t *bell)
{
    fs_mailbox *mailbox = bell->data;
    uv_mutex_lock(&mailbox->mutex);
    fs_buffer taken = mailbox->letters;
    mailbox->letters = (fs_buffer){0};
    uv_mutex_unlock(&mailbox->mutex);
    const letter *letters = (const void *)taken.data;
    for (size_t i = 0; i < taken.size / sizeof *letters; i++)
        letters[i].handle(mailbox->context, letters[i].content);
    fs_buffer_free(&taken);
}

void fs_mailbox_open(fs_mailbox *mailbox, uv_loop_t *loop, void *context)
{
    *mailbox = (fs_mailbox){.context = context};
    if (uv_mutex_init(&mailbox->mutex) != 0 || uv_async_init(loop, &mailbox->bell, on_bell) != 0)
        abort();
    mailbox->bell.data = mailbox;
}

void fs_mailbox_post(fs_mailbox *mailbox, fs_letter_handler *handle, void *content)
{
    uv_mutex_lock(&mailbox->mutex);
    fs_buffer_append(&mailbox->letters, &(letter){handle, content}, sizeof(letter));
    /* Under the lock, so that the bell cannot be closed in the middle of it. */
    uv_async_send(&mailbox->bell);
    uv_mutex_unlock(&mailbox->mutex);
}

static void on_closed(uv_handle_t *bell)
{
    fs_mailbox *mailbox = bell->data;
    uv_mutex_destroy(&mailbox->mutex);
}

void fs_mailbox_close(fs_mailbox *mailbox)
{
    uv_close((uv_handle_t *)&mailbox->bell, on_closed);
}
