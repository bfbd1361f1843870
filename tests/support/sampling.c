#include "support/sampling.h"

#include <stdlib.h>

int sampled(int seed_count)
{
    return getenv("FEWER_SEEDS") ? (seed_count + 3) / 4 : seed_count;
}
