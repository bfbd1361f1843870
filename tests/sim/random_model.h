/* A model's fields for a random pack, with clips that the pack's entities do play. */
#ifndef FS_TESTS_RANDOM_MODEL_H
#define FS_TESTS_RANDOM_MODEL_H

#include "base/buffer.h"

/* Clips and their lengths, which gameplay reads, come from `random`, and the rest from `looks`. */
void random_model_write(uint64_t *random, uint64_t *looks, int32_t tick_hz, fs_buffer *yaml);

#endif
