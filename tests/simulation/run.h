/* What every part of a run shares: its dice, its clock and its way to fail. */
#ifndef FS_SIMULATION_RUN_H
#define FS_SIMULATION_RUN_H

#include "base/buffer.h"
#include "core/clock.h"

#define MS FS_NS_PER_MS
#define SECONDS FS_NS_PER_S
#define NEVER UINT64_MAX

typedef struct run_state {
    uint64_t random;
    uint64_t now_ns; /* From the start of the run. */
    uint64_t trace;  /* A hash of all that the server has written and recorded, and when. */
    bool is_verbose;
} run_state;

extern run_state run;

/* Compilers order arguments and initialisers as they like, so roll only once in a statement. */
uint32_t roll(size_t sides);
bool chance(size_t one_in);
int32_t between(int32_t low, int32_t high);
uint64_t ms_between(int32_t low_ms, int32_t high_ms); /* In nanoseconds. */
void roll_bytes(uint8_t *bytes, size_t size);
#define PICK(...)                                                                                  \
    ((const int32_t[]){__VA_ARGS__}[roll(sizeof(int32_t[]){__VA_ARGS__} / sizeof(int32_t))])

void run_trace(fs_bytes bytes);
/* Prints a line, with --verbose. */
void narrate(const char *format, ...) FS_PRINTF(1);
_Noreturn void fail(const char *format, ...) FS_PRINTF(1);

#define REQUIRE(condition, ...) ((condition) ? (void)0 : fail(__VA_ARGS__))

#endif
