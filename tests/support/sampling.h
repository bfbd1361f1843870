/* Lets a slow build run a property test on fewer seeds. */
#ifndef FS_SUPPORT_SAMPLING_H
#define FS_SUPPORT_SAMPLING_H

/* All of them, or a quarter if FEWER_SEEDS is set. */
int sampled(int seed_count);

#endif
