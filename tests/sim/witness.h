/* Follows a match from its events alone, as a client would, and objects to what the rules forbid
 * or the events fail to predict. It shares no logic with the simulation. */
#ifndef FS_TESTS_SIM_WITNESS_H
#define FS_TESTS_SIM_WITNESS_H

#include "world/world.h"

enum { WITNESS_IDS_MAX = 4096 };

typedef struct seen_entity {
    bool is_present;
    int32_t hp, max_hp;
    int32_t phase;
    int32_t phase_ends_tick;
    bool was_disturbed; /* In this Windup, by a hit or a status. */
    bool may_end_early;
    int64_t fine_x, fine_z; /* In 1/tick_hz mm. */
    int64_t step_from_x, step_from_z;
    int32_t vx, vz;
    int64_t fine_energy, fine_energy_max;
    int32_t regen_per_s;
} seen_entity;

/* Zero-initialise it. */
typedef struct witness {
    seen_entity entities[WITNESS_IDS_MAX];
} witness;

/* `world` is as that tick left it. */
bool witness_tick(witness *seen, fs_events events, const fs_world *world, fs_error *error);

#endif
