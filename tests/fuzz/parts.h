/* An input that holds several things has a mark between them. Unlike a length, that stays right
 * when the fuzzer adds or removes bytes. */
#ifndef FS_FUZZ_PARTS_H
#define FS_FUZZ_PARTS_H

#include <string.h>

#include "base/buffer.h"

#define FUZZ_PART_MARK "\n@@ "

/* Takes the next part off the front of `in`. False if that is empty. */
static inline bool fuzz_take_part(fs_bytes *in, fs_bytes *part)
{
    const size_t mark_size = strlen(FUZZ_PART_MARK);
    if (in->size == 0)
        return false;
    const uint8_t *end = in->data + in->size;
    const uint8_t *mark = in->data;
    while ((mark = memchr(mark, '\n', (size_t)(end - mark))) &&
           !fs_bytes_start_with((fs_bytes){mark, (size_t)(end - mark)}, FUZZ_PART_MARK))
        mark++;
    *part = (fs_bytes){in->data, mark ? (size_t)(mark - in->data) : in->size};
    fs_bytes_skip(in, part->size + (mark ? mark_size : 0));
    return true;
}

/* 0 if there is none. */
static inline uint8_t fuzz_take_byte(fs_bytes *in)
{
    if (in->size == 0)
        return 0;
    fs_bytes_skip(in, 1);
    return in->data[-1];
}

static inline void fuzz_begin_part(fs_buffer *input)
{
    if (input->size > 0)
        fs_buffer_append(input, FUZZ_PART_MARK, strlen(FUZZ_PART_MARK));
}

#endif
