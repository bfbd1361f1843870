#include "core/stats.h"

#define US(count) (UINT64_C(1000) * (count))

/* Closest around the 16.7 ms of a tick at 60 Hz. */
const uint64_t fs_duration_bounds_ns[FS_DURATION_BOUNDS] = {
    US(50),   US(100),  US(250),   US(500),   US(1000),  US(1500),  US(2000),   US(3000),
    US(4000), US(8000), US(12000), US(16000), US(25000), US(50000), US(250000), US(1000000)};

void fs_durations_note(fs_durations *durations, uint64_t ns)
{
    size_t place = 0;
    while (place < FS_DURATION_BOUNDS && ns > fs_duration_bounds_ns[place])
        place++;
    durations->counts[place]++;
    durations->sum_ns += ns;
}

void fs_durations_add(fs_durations *total, const fs_durations *part)
{
    for (size_t i = 0; i < FS_COUNT(total->counts); i++)
        total->counts[i] += part->counts[i];
    total->sum_ns += part->sum_ns;
}

static void raise_to(uint64_t *value, uint64_t other)
{
    if (other > *value)
        *value = other;
}

void fs_core_stats_add(fs_core_stats *total, const fs_core_stats *part)
{
    total->rooms += part->rooms;
    total->connections += part->connections;
    for (size_t role = 0; role < FS_COUNT(total->clients); role++)
        total->clients[role] += part->clients[role];
    if (part->send_hz < total->send_hz)
        total->send_hz = part->send_hz;
    total->is_overloaded &= part->is_overloaded;
    total->is_draining |= part->is_draining;
    total->matches += part->matches;
    raise_to(&total->ticks, part->ticks);
    total->dropped_ns += part->dropped_ns;
    raise_to(&total->worst_lateness_ns, part->worst_lateness_ns);
    fs_durations_add(&total->lateness, &part->lateness);
    total->received_bytes += part->received_bytes;
    total->sent_bytes += part->sent_bytes;
    total->skipped_sends += part->skipped_sends;
    total->commands += part->commands;
    total->limited_commands += part->limited_commands;
    for (size_t fault = 0; fault < FS_FAULT_COUNT; fault++)
        total->faults[fault] += part->faults[fault];
}
