/* What a seed settles before its run starts. */
#ifndef FS_SIMULATION_PLAN_H
#define FS_SIMULATION_PLAN_H

#include "core/core.h"

enum { ROOMS_MAX = 4, CLIENTS_MAX = 20, CORES_MAX = 3 };

typedef struct planned_room {
    char name[8];
    size_t pack;
    fs_label map;
    bool is_live;

    /* What its directors and the operator may do, which excuses some closings. */
    bool may_end;
    bool may_remove;
    bool is_noisy; /* Its directors send bursts of large events. */
} planned_room;

typedef struct run_plan {
    fs_core_def core; /* With no host, packs or secret. */
    int32_t core_count;
    int32_t move_ms_max; /* How long a connection may be between two cores. */
    bool is_cramped;     /* Its clients may not all fit. */
    uint64_t length_ns;
    size_t client_count;
    size_t room_count;
    planned_room rooms[ROOMS_MAX];
    int32_t rude_percent;
    int32_t latency_ms_max;
    int32_t disk_lag_ms_max;
    size_t disk_queue_bytes_max;
} run_plan;

extern run_plan plan;

void plan_draw(void);

#endif
