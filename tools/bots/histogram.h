/* Percentiles of durations, to within 1%, in fixed memory. */
#ifndef FS_BOTS_HISTOGRAM_H
#define FS_BOTS_HISTOGRAM_H

#include <stdint.h>

enum { FS_HISTOGRAM_STEPS = 128, FS_HISTOGRAM_OCTAVES = 48 };

/* Zero-initialise it. */
typedef struct fs_histogram {
    uint64_t buckets[FS_HISTOGRAM_OCTAVES * FS_HISTOGRAM_STEPS];
    uint64_t count;
    uint64_t max_us;
} fs_histogram;

void fs_histogram_add(fs_histogram *histogram, uint64_t ns);
/* Never below the true value, and exact for 100. 0 if the histogram is empty. */
double fs_histogram_ms(const fs_histogram *histogram, unsigned percentile);

#endif
