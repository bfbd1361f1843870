#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>

enum { FIRST_BLOCK_BYTES = 1024, LARGEST_BLOCK_BYTES = 256 * 1024 };

struct fs_arena_block {
    struct fs_arena_block *older;
    size_t used;
    size_t size;
    max_align_t bytes[];
};

void *fs_alloc(size_t size)
{
    void *memory = calloc(1, size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

void *fs_resize(void *items, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size)
        abort();
    void *moved = realloc(items, count ? count * item_size : 1);
    if (!moved)
        abort();
    return moved;
}

void *fs_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t grown = *capacity + *capacity / 2 + 4;
    *capacity = grown < needed ? needed : grown;
    return fs_resize(items, *capacity, item_size);
}

void *fs_grow_a_little(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t grown = *capacity + *capacity / 16;
    *capacity = grown < needed ? needed : grown;
    return fs_resize(items, *capacity, item_size);
}

void *fs_arena_alloc(fs_arena *arena, size_t size)
{
    const size_t alignment = _Alignof(max_align_t);
    size = (size + alignment - 1) / alignment * alignment;
    struct fs_arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t block_size = block ? block->size * 2 : FIRST_BLOCK_BYTES;
        if (block_size > LARGEST_BLOCK_BYTES)
            block_size = LARGEST_BLOCK_BYTES;
        if (block_size < size)
            block_size = size;
        block = fs_alloc(sizeof *block + block_size);
        block->older = arena->newest;
        block->size = block_size;
        arena->newest = block;
    }
    void *memory = (char *)block->bytes + block->used;
    block->used += size;
    return memory;
}

void fs_arena_free(fs_arena *arena)
{
    while (arena->newest) {
        struct fs_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
