#include "bots/histogram.h"

void fs_histogram_add(fs_histogram *histogram, uint64_t ns)
{
    uint64_t us = ns / 1000;
    uint64_t shift = 0;
    while (us >> shift >= 2 * (uint64_t)FS_HISTOGRAM_STEPS)
        shift++;
    histogram->buckets[shift * FS_HISTOGRAM_STEPS + (us >> shift)]++;
    histogram->count++;
    if (us > histogram->max_us)
        histogram->max_us = us;
}

static uint64_t top_of_bucket_us(uint64_t bucket)
{
    uint64_t shift = bucket < FS_HISTOGRAM_STEPS ? 0 : bucket / FS_HISTOGRAM_STEPS - 1;
    return ((bucket - shift * FS_HISTOGRAM_STEPS + 1) << shift) - 1;
}

double fs_histogram_ms(const fs_histogram *histogram, unsigned percentile)
{
    uint64_t rank = (histogram->count * percentile + 99) / 100;
    uint64_t bucket = 0;
    for (uint64_t seen = histogram->buckets[0]; seen < rank; seen += histogram->buckets[bucket])
        bucket++;
    uint64_t us = top_of_bucket_us(bucket);
    return (double)(us < histogram->max_us ? us : histogram->max_us) / 1000;
}
