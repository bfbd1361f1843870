/* Changes that keep an input well formed, which changes of random bytes seldom do. */
#ifndef FS_FUZZ_MUTATE_H
#define FS_FUZZ_MUTATE_H

#include "base/buffer.h"

/* Replace `size` bytes, from `at`, with `bytes`. The caller frees those. */
typedef struct fuzz_edit {
    size_t at;
    size_t size;
    fs_buffer bytes;
} fuzz_edit;

/* The input must not be empty. The edit may be. */
typedef fuzz_edit fuzz_mutator(fs_bytes input, uint64_t seed);

/* Changes a number, a word or a line. */
fuzz_edit fuzz_mutate_text(fs_bytes input, uint64_t seed);
/* Changes a value, or repeats or drops a part. */
fuzz_edit fuzz_mutate_msgpack(fs_bytes input, uint64_t seed);

#endif
