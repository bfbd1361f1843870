/* The inputs of `frames` and `client` are steps. Each part is one: a byte for its kind, a byte for
 * an amount, and its bytes. In `frames`, the first byte's quotient by FUZZ_STEP_KINDS is the peer.
 */
#ifndef FS_FUZZ_STEPS_H
#define FS_FUZZ_STEPS_H

#include "fuzz/parts.h"
#include "wire/frame.h"

typedef enum fuzz_step_kind {
    FUZZ_SEND_FRAME, /* The bytes get a length prefix, and go in pieces of that amount. */
    FUZZ_SEND_BYTES,
    FUZZ_WAIT, /* For that many ticks. */
    FUZZ_DROP,
    FUZZ_RESUME, /* A join on a new connection, with the last `resume` token added. */
    FUZZ_STALL,  /* If the amount is odd. Otherwise it reads again. */
    FUZZ_STEP_KINDS
} fuzz_step_kind;

typedef struct fuzz_step {
    fuzz_step_kind kind;
    int peer;
    uint8_t amount;
    fs_bytes bytes;
} fuzz_step;

static inline bool fuzz_take_step(fs_bytes *in, fuzz_step *step)
{
    if (!fuzz_take_part(in, &step->bytes))
        return false;
    uint8_t first = fuzz_take_byte(&step->bytes);
    step->kind = first % FUZZ_STEP_KINDS;
    step->peer = first / FUZZ_STEP_KINDS;
    step->amount = fuzz_take_byte(&step->bytes);
    return true;
}

static inline void fuzz_append_step(fs_buffer *input, fuzz_step step)
{
    fuzz_begin_part(input);
    *fs_buffer_extend(input, 1) = (uint8_t)(step.peer * FUZZ_STEP_KINDS + step.kind);
    *fs_buffer_extend(input, 1) = step.amount;
    fs_buffer_append(input, step.bytes.data, step.bytes.size);
}

/* What it sends, which may be too large to be a frame. The caller frees it. */
static inline fs_buffer fuzz_step_bytes(const fuzz_step *step)
{
    fs_buffer out = {0};
    if (step->kind != FUZZ_SEND_BYTES)
        fs_put_big_endian(fs_buffer_extend(&out, FS_FRAME_PREFIX_BYTES), FS_FRAME_PREFIX_BYTES,
                          step->bytes.size);
    fs_buffer_append(&out, step->bytes.data, step->bytes.size);
    return out;
}

#endif
