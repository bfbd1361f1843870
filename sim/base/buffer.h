/* A growable run of bytes. Zero-initialise it. */
#ifndef FS_BASE_BUFFER_H
#define FS_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

/* Bytes that someone else owns. */
typedef struct fs_bytes {
    const uint8_t *data;
    size_t size;
} fs_bytes;

typedef struct fs_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
} fs_buffer;

/* Adds `size` unset bytes to the end and returns where they start. */
static inline uint8_t *fs_buffer_extend(fs_buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->capacity - buffer->size < size)
        buffer->data = fs_grow(buffer->data, &buffer->capacity, buffer->size + size, 1);
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    return added;
}

static inline void fs_buffer_append(fs_buffer *buffer, const void *data, size_t size)
{
    if (size > 0)
        memcpy(fs_buffer_extend(buffer, size), data, size);
}

/* Appends as printf would. The text ends in a NUL that `size` does not count. */
void fs_buffer_print(fs_buffer *buffer, const char *format, ...) FS_PRINTF(2);
void fs_buffer_drop_front(fs_buffer *buffer, size_t size);
/* Empties the buffer, and gives back its memory if a burst has made it large. */
void fs_buffer_clear(fs_buffer *buffer);
void fs_buffer_free(fs_buffer *buffer);

bool fs_bytes_start_with(fs_bytes bytes, const char *mark);

static inline fs_bytes fs_buffer_bytes(const fs_buffer *buffer)
{
    return (fs_bytes){buffer->data, buffer->size};
}

static inline void fs_bytes_skip(fs_bytes *bytes, size_t size)
{
    bytes->data += size;
    bytes->size -= size;
}

static inline uint64_t fs_get_big_endian(const uint8_t *at, size_t width)
{
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value = value << 8 | at[i];
    return value;
}

static inline void fs_put_big_endian(uint8_t *at, size_t width, uint64_t value)
{
    for (size_t i = width; i-- > 0; value >>= 8)
        at[i] = (uint8_t)value;
}

#endif
