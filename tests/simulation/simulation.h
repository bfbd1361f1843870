/* One run, from its seed to its audit. */
#ifndef FS_SIMULATION_SIMULATION_H
#define FS_SIMULATION_SIMULATION_H

#include <stdbool.h>
#include <stdint.h>

/* Returns a hash of all that the server did. It aborts if a check fails. */
uint64_t simulate(uint64_t seed, bool is_verbose);

#endif
