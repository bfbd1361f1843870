#include "wire/zone/chains.h"

#include <stdlib.h>
#include <string.h>

void fs_chains_free(fs_chains *chains)
{
    free(chains->heads);
    free(chains->links);
}

void fs_chains_reset(fs_chains *chains, size_t expected_count)
{
    int bits = 4;
    while ((size_t)1 << bits < 2 * expected_count)
        bits++;
    size_t head_count = (size_t)1 << bits;
    chains->heads = fs_grow(chains->heads, &chains->head_capacity, head_count, sizeof(uint32_t));
    memset(chains->heads, 0, head_count * sizeof(uint32_t));
    chains->hash_shift = 64 - bits;
    chains->count = 0;
}
