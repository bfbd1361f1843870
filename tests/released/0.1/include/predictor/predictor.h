/* Predicts one player's entity with the server's own simulation. It needs only sim/, part of data/
 * and the C library, and its calls take only pointers and 32-bit numbers, so that it can be built
 * as wasm or as a native plug-in. No bytes are trusted, and none are kept after a call. */
#ifndef FS_PREDICTOR_PREDICTOR_H
#define FS_PREDICTOR_PREDICTOR_H

#include <stdint.h>

#if defined(_WIN32)
#define FS_PREDICTOR_API __declspec(dllexport)
#else
#define FS_PREDICTOR_API __attribute__((visibility("default")))
#endif

typedef struct fs_predictor fs_predictor;

/* What can be read of the entity at the end of the command tick. SDKs use the numbers, so only
 * append. One that a predictor does not know reads as 0, or as empty text. */
typedef enum fs_predicted_number {
    FS_PREDICTED_IS_READY = 0, /* Unless it is 1, only the count of corrections means anything. */
    FS_PREDICTED_CORRECTIONS = 1,
    FS_PREDICTED_TICK = 2,
    FS_PREDICTED_X = 3,
    FS_PREDICTED_Z = 4,
    /* Where to draw it as the command tick begins and ends, with corrections smoothed out. */
    FS_PREDICTED_DRAWN_FROM_X = 5,
    FS_PREDICTED_DRAWN_FROM_Z = 6,
    FS_PREDICTED_DRAWN_TO_X = 7,
    FS_PREDICTED_DRAWN_TO_Z = 8,
    FS_PREDICTED_FACING = 9,
    FS_PREDICTED_ENERGY = 10,
    FS_PREDICTED_PHASE_ENDS_TICK = 11,   /* As in `phase`: for idle, when the cooldown ends. */
    FS_PREDICTED_SWITCH_READY_TICK = 12, /* When its phases and their cooldown are all over. */
    FS_PREDICTED_ATTACK_READY_TICK = 13,
} fs_predicted_number;

typedef enum fs_predicted_text {
    FS_PREDICTED_PHASE = 0,
    FS_PREDICTED_FORM = 1,        /* The one whose attack and speed apply. */
    FS_PREDICTED_TARGET_FORM = 2, /* This and the next may be empty. */
    FS_PREDICTED_BUFFERED_FORM = 3,
} fs_predicted_text;

/* The newest `rules_version` that it can predict. */
FS_PREDICTOR_API int32_t fs_predictor_rules_version(void);

FS_PREDICTOR_API fs_predictor *fs_predictor_create(void);
FS_PREDICTOR_API void fs_predictor_destroy(fs_predictor *predictor);

/* These two take what the server sends: the joined parts of `prediction`, and an own state. They
 * give 1; or 0 if it cannot be used, and the predictor is then not ready until some can. Advance
 * before each state: a correction is counted only at a tick that the state is behind. */
FS_PREDICTOR_API int32_t fs_predictor_load_rules(fs_predictor *predictor, const uint8_t *bytes,
                                                 int32_t size);
FS_PREDICTOR_API int32_t fs_predictor_confirm(fs_predictor *predictor, const uint8_t *bytes,
                                              int32_t size);

/* Moves to the command tick: the one that a command sent now is stamped with. */
FS_PREDICTOR_API void fs_predictor_advance(fs_predictor *predictor, int32_t tick);

/* Takes each command once, as the msgpack map that is sent, with its `seq` and `tick`. The last
 * three say what the client sees of the command's `target`, if it has one. */
FS_PREDICTOR_API void fs_predictor_send(fs_predictor *predictor, const uint8_t *bytes, int32_t size,
                                        int32_t target_x, int32_t target_z, int32_t target_team);

/* Takes back a command that is `rejected` as `rate_limited`. That one never reaches the world, so
 * no state would show that it has been dealt with. */
FS_PREDICTOR_API void fs_predictor_withdraw(fs_predictor *predictor, int32_t seq);

/* Takes each acknowledgement. The next state then drops every command up to `seq`, even one whose
 * rejection was lost with a connection. */
FS_PREDICTOR_API void fs_predictor_acknowledge(fs_predictor *predictor, int32_t seq);

/* What a `switch` sent now would get, as in `switch_result`. Empty if it is not ready. */
FS_PREDICTOR_API const char *fs_predictor_check_switch(fs_predictor *predictor, const char *form);

FS_PREDICTOR_API int32_t fs_predictor_number(fs_predictor *predictor, int32_t which);
/* UTF-8 that ends in a NUL, and lasts until rules are next loaded. */
FS_PREDICTOR_API const char *fs_predictor_text(fs_predictor *predictor, int32_t which);

#endif
