/* How other threads see and steer a server. It exists before the server starts and after it has
 * finished, and a tick never waits for it. */
#ifndef FS_IO_CONTROLS_H
#define FS_IO_CONTROLS_H

#include "core/core.h"
#include "store/journal.h"

enum { FS_DRAIN_S_MAX = 24 * 3600 };

/* What a ticking loop says of itself after each tick. */
typedef struct fs_loop_report {
    fs_core_stats core;
    fs_durations tick_time;
    uint64_t accept_failures; /* For lack of descriptors. */
    /* These two are beyond what the core has counted. */
    uint64_t turned_away;
    uint64_t recovered_matches;
} fs_loop_report;

typedef enum fs_server_stage {
    FS_SERVER_STARTING, /* It loads its rules, and recovers its matches. */
    FS_SERVER_RUNNING,
    FS_SERVER_STOPPING, /* It ticks no more, and waits for the disk. */
} fs_server_stage;

typedef struct fs_server_status {
    fs_server_stage stage;
    uint64_t silent_ns; /* Since the last tick of the slowest loop, while it is running. */
    fs_limits limits;   /* As they hold, which for connections may be less than was asked. */
    int32_t threads;
    fs_loop_report loop; /* Of them all together. */
    fs_journal_status journal;
} fs_server_status;

typedef struct fs_controls fs_controls;
typedef void fs_core_visitor(fs_core *core, void *context);

fs_controls *fs_controls_create(void);
void fs_controls_destroy(fs_controls *controls);

/* From any thread. */
fs_server_status fs_controls_status(fs_controls *controls);
/* Negative for the server's own deadline. It returns at once. */
void fs_controls_drain(fs_controls *controls, int32_t seconds);
/* Calls `visit` for each of the server's cores in turn, between two of its ticks, so keep that
 * short. It waits, so call it from a worker. False if the server is not ticking. */
bool fs_controls_visit(fs_controls *controls, fs_core_visitor *visit, void *context);

/* Whether it is running, and has ticked in the last few seconds. */
bool fs_status_is_ticking(const fs_server_status *status);
/* Why it should be sent no new rooms, as a word for programs; NULL if it should. */
const char *fs_status_why_unready(const fs_server_status *status);

/* For the server. The journal must last until fs_controls_detach. */
void fs_controls_attach(fs_controls *controls, fs_journal *journal, const fs_limits *limits,
                        int32_t drain_s, int32_t threads);
/* Takes the report, and carries out what has been asked. If another thread is in the way, that is
 * left for the next call. */
void fs_controls_serve(fs_controls *controls, int32_t core_index, fs_core *core,
                       const fs_loop_report *report);
/* For a loop's last report, which it waits to give. */
void fs_controls_report(fs_controls *controls, int32_t core_index, const fs_loop_report *report);
void fs_controls_detach(fs_controls *controls);

#endif
