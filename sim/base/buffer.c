#include "base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_BYTES_MAX = 8192 };

void fs_buffer_print(fs_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    assert(length >= 0);
    char *end = (char *)fs_buffer_extend(buffer, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size--;
}

void fs_buffer_drop_front(fs_buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    if (size == buffer->size) {
        fs_buffer_clear(buffer);
    } else if (size > 0) {
        buffer->size -= size;
        memmove(buffer->data, buffer->data + size, buffer->size);
    }
}

void fs_buffer_clear(fs_buffer *buffer)
{
    if (buffer->capacity > KEPT_BYTES_MAX)
        fs_buffer_free(buffer);
    buffer->size = 0;
}

void fs_buffer_free(fs_buffer *buffer)
{
    free(buffer->data);
    *buffer = (fs_buffer){0};
}

bool fs_bytes_start_with(fs_bytes bytes, const char *mark)
{
    return bytes.size >= strlen(mark) && memcmp(bytes.data, mark, strlen(mark)) == 0;
}
