/* What a run of bots measured. */
#ifndef FS_BOTS_REPORT_H
#define FS_BOTS_REPORT_H

#include <stdio.h>

#include "base/error.h"
#include "bots/histogram.h"

enum { FS_TALLY_NAMES_MAX = 32 };

/* Counts by name. Past the limit, new names share the last place. */
typedef struct fs_tally {
    fs_label names[FS_TALLY_NAMES_MAX];
    uint64_t counts[FS_TALLY_NAMES_MAX];
    size_t size;
    uint64_t total;
} fs_tally;

/* Zero-initialise it. */
typedef struct fs_bots_report {
    int32_t clients;
    int32_t joined;
    double seconds; /* From the first connection until the last command was due. */
    uint64_t commands_sent;
    uint64_t frames_received;
    uint64_t bytes_received;
    fs_histogram latency;  /* From when a command was due to its acknowledgement. */
    fs_histogram send_lag; /* From when it was due to when it was sent: the bots' own delay. */
    fs_tally refusals;
    fs_tally errors; /* Failed connections, commands never acknowledged, and failed checks. */
    fs_error first_error;
    fs_tally endings;         /* Of visits. */
    fs_tally expected_errors; /* Those that an ending asks for. They are not among `errors`. */

    bool is_audited; /* What they received was checked against the recorded matches. */
    int32_t bots_checked;
    uint64_t events_checked;
} fs_bots_report;

void fs_tally_add(fs_tally *tally, const char *name, uint64_t count);

/* Whether the bots' own delay is large enough to show in the latencies. */
bool fs_bots_fell_behind(const fs_bots_report *report);
void fs_bots_report_print(const fs_bots_report *report, bool is_json, FILE *out);

#endif
