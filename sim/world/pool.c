#include "world/pool.h"

#include <assert.h>
#include <stdlib.h>

static int32_t id_at(const fs_pool *pool, size_t index)
{
    return *(const int32_t *)fs_pool_row(pool, index);
}

/* The first row whose key is not below `value`. Its steps are chosen without a branch. */
static inline size_t lower_bound(const fs_pool *pool, int32_t key_at(const fs_pool *, size_t),
                                 int32_t value)
{
    size_t low = 0;
    size_t left = pool->count;
    for (; left > 1; left -= left / 2)
        low += key_at(pool, low + left / 2 - 1) < value ? left / 2 : 0;
    return low + (left > 0 && key_at(pool, low) < value);
}

void fs_pool_reserve(fs_pool *pool, size_t extra_rows)
{
    pool->retired_count = 0;
    size_t needed = pool->count + extra_rows;
    if (pool->rows && needed <= pool->capacity)
        return;
    size_t old_capacity = pool->capacity;
    pool->rows = fs_grow_a_little(pool->rows, &pool->capacity, needed, pool->layout->size);
    if (!pool->layout->is_slotted)
        return;
    pool->slots = fs_resize(pool->slots, pool->capacity, sizeof(fs_slot));
    for (size_t i = old_capacity; i < pool->capacity; i++)
        pool->slots[i] = (fs_slot){.index = (uint32_t)i};
}

void fs_pool_copy(fs_pool *to, const fs_pool *from)
{
    to->count = 0;
    fs_pool_reserve(to, from->count);
    to->count = from->count;
    for (size_t i = 0; i < from->count; i++) {
        memcpy(fs_pool_row(to, i), fs_pool_row(from, i), from->layout->size);
        if (to->slots)
            to->slots[i].owner = from->slots[i].owner;
    }
}

void fs_pool_free(fs_pool *pool)
{
    free(pool->rows);
    free(pool->slots);
}

void *fs_pool_insert(fs_pool *pool, size_t index)
{
    assert(fs_pool_has_room(pool));
    size_t size = pool->layout->size;
    size_t later_count = pool->count - index;
    if (pool->slots) {
        fs_slot taken = {.index = pool->slots[pool->count].index};
        memmove(&pool->slots[index + 1], &pool->slots[index], later_count * sizeof(fs_slot));
        pool->slots[index] = taken;
    } else if (later_count > 0) {
        memmove(fs_pool_row(pool, index + 1), fs_pool_row(pool, index), later_count * size);
    }
    pool->count++;
    return memset(fs_pool_row(pool, index), 0, size);
}

void fs_pool_set_owner(fs_pool *pool, size_t index, int32_t owner)
{
    ((int32_t *)fs_pool_row(pool, index))[1] = owner;
    if (pool->slots)
        pool->slots[index].owner = owner;
}

static size_t index_of(const fs_pool *pool, const void *row)
{
    if (!pool->slots)
        return (size_t)((const char *)row - (const char *)pool->rows) / pool->layout->size;
    const int32_t *head = row;
    size_t index = pool->layout->is_by_owner ? fs_pool_first_of(pool, head[1])
                                             : lower_bound(pool, id_at, head[0]);
    while (index < pool->count && fs_pool_row(pool, index) != row)
        index++;
    assert(index < pool->count);
    return index;
}

/* Puts the slot in place of the last free one, and gives that. */
static fs_slot retire(fs_pool *pool, fs_slot slot)
{
    fs_slot *last_free = &pool->slots[pool->capacity - ++pool->retired_count];
    fs_slot displaced = *last_free;
    *last_free = slot;
    return displaced;
}

void *fs_pool_relocate(fs_pool *pool, const void *row)
{
    assert(pool->slots && fs_pool_has_room(pool));
    fs_slot *slot = &pool->slots[index_of(pool, row)];
    slot->index = retire(pool, *slot).index;
    return memcpy(fs_pool_row(pool, (size_t)(slot - pool->slots)), row, pool->layout->size);
}

static void remove_slot(fs_pool *pool, size_t index)
{
    fs_slot removed = pool->slots[index];
    bool has_free_slot = fs_pool_has_room(pool);
    pool->count--;
    memmove(&pool->slots[index], &pool->slots[index + 1], (pool->count - index) * sizeof(fs_slot));
    fs_slot displaced = retire(pool, removed);
    if (has_free_slot)
        pool->slots[pool->count] = displaced;
}

void fs_pool_remove_run(fs_pool *pool, size_t first, size_t count)
{
    if (pool->slots) {
        for (size_t i = 0; i < count; i++)
            remove_slot(pool, first);
    } else if (count > 0) {
        pool->count -= count;
        memmove(fs_pool_row(pool, first), fs_pool_row(pool, first + count),
                (pool->count - first) * pool->layout->size);
    }
}

void fs_pool_remove(fs_pool *pool, const void *row)
{
    fs_pool_remove_run(pool, index_of(pool, row), 1);
}

void *fs_pool_find(const fs_pool *pool, int32_t id)
{
    size_t index = lower_bound(pool, id_at, id);
    return index < pool->count && id_at(pool, index) == id ? fs_pool_row(pool, index) : NULL;
}

size_t fs_pool_next_of(const fs_pool *pool, int32_t owner, size_t index)
{
    while (index < pool->count && pool->slots[index].owner != owner)
        index++;
    return index;
}

static int32_t slot_owner_at(const fs_pool *pool, size_t index)
{
    return pool->slots[index].owner;
}

size_t fs_pool_first_of(const fs_pool *pool, int32_t owner)
{
    size_t mark = pool->bookmark;
    if (mark <= pool->count && (mark == pool->count || fs_pool_owner_at(pool, mark) >= owner) &&
        (mark == 0 || fs_pool_owner_at(pool, mark - 1) < owner))
        return mark;
    return pool->slots ? lower_bound(pool, slot_owner_at, owner)
                       : lower_bound(pool, fs_pool_owner_at, owner);
}

size_t fs_pool_count_of(const fs_pool *pool, int32_t owner)
{
    size_t first = fs_pool_first_of(pool, owner);
    size_t end = first;
    while (end < pool->count && fs_pool_owner_at(pool, end) == owner)
        end++;
    return end - first;
}

void fs_pool_remove_owned(fs_pool *pool, int32_t owner)
{
    fs_pool_remove_run(pool, fs_pool_first_of(pool, owner), fs_pool_count_of(pool, owner));
}
