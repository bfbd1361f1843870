/* Finds numbers by a key that many may share. It is filled afresh for each tick. */
#ifndef FS_ZONE_CHAINS_H
#define FS_ZONE_CHAINS_H

#include "base/hash.h"
#include "base/memory.h"

typedef struct fs_link {
    uint64_t key;
    uint32_t value;
    uint32_t next; /* As in `heads`. */
} fs_link;

/* Zero-initialise it, and reset it before any use. */
typedef struct fs_chains {
    uint32_t *heads; /* One more than an index of `links`, or 0. */
    size_t head_capacity;
    int hash_shift;
    fs_link *links;
    size_t count;
    size_t capacity;
} fs_chains;

/* The newest first. The body must add none. */
#define FS_EACH_LINK(link, chains, wanted)                                                         \
    for (const fs_link *link = fs_chains_find(chains, wanted); link;                               \
         link = fs_chains_follow(chains, link->next, link->key))

void fs_chains_free(fs_chains *chains);
/* Empties it. More than are expected only make it slower. */
void fs_chains_reset(fs_chains *chains, size_t expected_count);

static inline uint32_t *fs_chains_head(const fs_chains *chains, uint64_t key)
{
    return &chains->heads[key * FS_GOLDEN_RATIO >> chains->hash_shift];
}

static inline void fs_chains_add(fs_chains *chains, uint64_t key, size_t value)
{
    if (chains->count == chains->capacity)
        chains->links =
            fs_grow(chains->links, &chains->capacity, chains->count + 1, sizeof(fs_link));
    uint32_t *head = fs_chains_head(chains, key);
    chains->links[chains->count++] = (fs_link){key, (uint32_t)value, *head};
    *head = (uint32_t)chains->count;
}

static inline const fs_link *fs_chains_follow(const fs_chains *chains, uint32_t next, uint64_t key)
{
    while (next != 0 && chains->links[next - 1].key != key)
        next = chains->links[next - 1].next;
    return next != 0 ? &chains->links[next - 1] : NULL;
}

static inline const fs_link *fs_chains_find(const fs_chains *chains, uint64_t key)
{
    return fs_chains_follow(chains, *fs_chains_head(chains, key), key);
}

#endif
