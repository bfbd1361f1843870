/* Tick deadlines. Each comes from the start time and a count, so neither work nor rounding adds up.
 */
#ifndef FS_CORE_CLOCK_H
#define FS_CORE_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/units.h"

/* A server further behind than this gives the time up, rather than rushing through it. */
#define FS_CATCH_UP_NS_MAX (250 * FS_NS_PER_MS)

typedef struct fs_clock {
    uint64_t tick_hz;
    uint64_t start_ns;
    uint64_t ticks_since_start;
    uint64_t last_due_ns; /* Of the tick that ran last. */
    uint64_t lateness_ns; /* Of the same. */
    uint64_t dropped_ns;
} fs_clock;

uint64_t fs_clock_deadline(const fs_clock *clock);
/* For a tick that is due. It counts as run. */
void fs_clock_take_tick(fs_clock *clock, uint64_t now_ns);

#endif
