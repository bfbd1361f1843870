#include "core/stats.h"

#define US(count) (UINT64_C(1000) * (count))

/* Closest around the 16.7 ms of a tick at 60 Hz. */
const uint64_t fs_duration_bounds_ns[FS_DURATION_BOUNDS] = {
    US(50),   US(100),   US(250),   US(500),   US(1000),  US(2000),   US(4000),
    US(8000), US(12000), US(16000), US(25000), US(50000), US(250000), US(1000000)};

void fs_durations_note(fs_durations *durations, uint64_t ns)
{
    size_t place = 0;
    while (place < FS_DURATION_BOUNDS && ns > fs_duration_bounds_ns[place])
        place++;
    durations->counts[place]++;
    durations->sum_ns += ns;
}
