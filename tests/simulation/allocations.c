#include "allocations.h"

#include <stddef.h>

static long held;

long allocations_held(void)
{
    return held;
}

/* NOLINTBEGIN(*-reserved-*): the linker chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

void *__wrap_malloc(size_t size)
{
    held++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    held++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    held += block == NULL;
    return __real_realloc(block, size);
}

void __wrap_free(void *block)
{
    held -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(*-reserved-*) */
