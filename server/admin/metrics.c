#include "admin/metrics.h"

#include <inttypes.h>
#include <math.h>

#include "base/units.h"
#include "io/log.h"

static double seconds_of(uint64_t ns)
{
    return (double)ns / FS_NS_PER_S;
}

static void introduce(fs_buffer *out, const char *name, const char *type, const char *help)
{
    fs_buffer_print(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_number(fs_buffer *out, const char *name, const char *type, double value,
                         const char *help)
{
    introduce(out, name, type, help);
    if (!isnan(value))
        fs_buffer_print(out, "%s %.15g\n", name, value);
}

static void write_histogram(fs_buffer *out, const char *name, const fs_durations *durations,
                            const char *help)
{
    introduce(out, name, "histogram", help);
    uint64_t count = 0;
    for (size_t i = 0; i < FS_DURATION_BOUNDS; i++) {
        count += durations->counts[i];
        fs_buffer_print(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                        seconds_of(fs_duration_bounds_ns[i]), count);
    }
    count += durations->counts[FS_DURATION_BOUNDS];
    fs_buffer_print(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    fs_buffer_print(out, "%s_sum %.15g\n", name, seconds_of(durations->sum_ns));
    fs_buffer_print(out, "%s_count %" PRIu64 "\n", name, count);
}

/* Every label's value is one of our own words, so none needs escaping. */
static void write_sample(fs_buffer *out, const char *name, const char *label, const char *word,
                         uint64_t value)
{
    fs_buffer_print(out, "%s{%s=\"%s\"} %" PRIu64 "\n", name, label, word, value);
}

static void write_clients(fs_buffer *out, const char *name, const fs_server_status *status)
{
    for (size_t role = 0; role < FS_COUNT(status->loop.core.clients); role++)
        write_sample(out, name, "role", fs_role_names[role], status->loop.core.clients[role]);
}

static void write_refusals(fs_buffer *out, const char *name, const fs_server_status *status)
{
    for (fs_fault fault = 0; fault < FS_FAULT_COUNT; fault++)
        write_sample(out, name, "code", fs_fault_code(fault), status->loop.core.faults[fault]);
}

/* They are not settled until the server has started. */
static void write_limits(fs_buffer *out, const char *name, const fs_server_status *status)
{
    if (status->stage == FS_SERVER_STARTING)
        return;
#define LIMIT(member, flag, ...) write_sample(out, name, "flag", flag, status->limits.member);
#include "core/limits.def"
    write_sample(out, name, "flag", "max-journal-mib",
                 status->journal.queue_bytes_max / FS_BYTES_PER_MIB);
}

static void write_build(fs_buffer *out, const char *name, const fs_server_status *status)
{
    (void)status;
    write_sample(out, name, "version", FORMSHIFT_VERSION, 1);
}

void fs_metrics_write(fs_buffer *out, const fs_server_status *status, const fs_process_use *process,
                      int64_t started_unix_s)
{
    const fs_core_stats *core = &status->loop.core;
#define COUNTER(name, value, help) write_number(out, name, "counter", (double)(value), help);
#define GAUGE(name, value, help) write_number(out, name, "gauge", (double)(value), help);
#define HISTOGRAM(name, durations, help) write_histogram(out, name, &(durations), help);
#define LABELLED(name, type, write_samples, help)                                                  \
    introduce(out, name, type, help);                                                              \
    write_samples(out, name, status);
#include "admin/metrics.def"
}
