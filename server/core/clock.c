#include "core/clock.h"

uint64_t fs_clock_deadline(const fs_clock *clock)
{
    uint64_t seconds = clock->ticks_since_start / clock->tick_hz;
    uint64_t ticks = clock->ticks_since_start % clock->tick_hz;
    return clock->start_ns + seconds * FS_NS_PER_S + ticks * FS_NS_PER_S / clock->tick_hz;
}

void fs_clock_take_tick(fs_clock *clock, uint64_t now_ns)
{
    clock->lateness_ns = now_ns - fs_clock_deadline(clock);
    if (clock->lateness_ns > FS_CATCH_UP_NS_MAX) {
        clock->dropped_ns += clock->lateness_ns;
        clock->start_ns = now_ns;
        clock->ticks_since_start = 0;
    }
    clock->last_due_ns = fs_clock_deadline(clock);
    clock->ticks_since_start++;
}
