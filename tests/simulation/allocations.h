/* Counts the blocks that the project's own code holds. LeakSanitizer sees those of libraries. */
#ifndef FS_SIMULATION_ALLOCATIONS_H
#define FS_SIMULATION_ALLOCATIONS_H

long allocations_held(void);

#endif
