/* A set of small ids. Zero-initialise it. */
#ifndef FS_SIMULATION_ID_SET_H
#define FS_SIMULATION_ID_SET_H

#include "base/buffer.h"

typedef struct id_set {
    fs_buffer flags; /* A byte for each id. */
    size_t count;
} id_set;

static inline bool id_set_has(const id_set *set, int32_t id)
{
    return (size_t)id < set->flags.size && set->flags.data[id];
}

/* These two are false if they change nothing. */
static inline bool id_set_add(id_set *set, int32_t id)
{
    if (id_set_has(set, id))
        return false;
    while (set->flags.size <= (size_t)id)
        fs_buffer_append(&set->flags, "", 1);
    set->flags.data[id] = true;
    set->count++;
    return true;
}

static inline bool id_set_remove(id_set *set, int32_t id)
{
    if (!id_set_has(set, id))
        return false;
    set->flags.data[id] = false;
    set->count--;
    return true;
}

#endif
