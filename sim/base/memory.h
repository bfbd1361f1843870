/* Allocation. Every input has a limit, so running out of memory is fatal rather than handled. */
#ifndef FS_BASE_MEMORY_H
#define FS_BASE_MEMORY_H

#include <stddef.h>

#define FS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed, and never NULL. */
void *fs_alloc(size_t size);

/* Returns `items`, moved if need be, with room for `needed` of them. New room is not zeroed. */
void *fs_grow(void *items, size_t *capacity, size_t needed, size_t item_size);
/* The same, with little to spare, for big items of which every room has its own. */
void *fs_grow_a_little(void *items, size_t *capacity, size_t needed, size_t item_size);
/* To exactly this many. */
void *fs_resize(void *items, size_t count, size_t item_size);

/* Many small allocations that are freed together. Zero-initialise it. */
typedef struct fs_arena {
    struct fs_arena_block *newest;
} fs_arena;

void *fs_arena_alloc(fs_arena *arena, size_t size);
void fs_arena_free(fs_arena *arena);

#endif
