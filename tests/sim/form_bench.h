/* One entity's form machine, driven directly at 1000 Hz, so that a tick is a millisecond.
 * Each test has its own process, so the world is a global. */
#ifndef FS_TESTS_SIM_FORM_BENCH_H
#define FS_TESTS_SIM_FORM_BENCH_H

#include "combat/forms.h"
#include "support/story.h"

/* An idle human with full energy. */
fs_entity *bench_start(void);
/* The same, at the start of that phase of a switch to the wolf. */
fs_entity *bench_start_in(fs_phase phase);
/* The same, with that much left of the cooldown after the switch. */
fs_entity *bench_start_cooling(int32_t left_ms);

const fs_form *bench_form(const char *name);
fs_switch_result bench_check(const char *form);

fs_switch_result bench_request(const char *form);
void bench_update(int32_t ms);
void bench_interrupt(void);
void bench_hit(int32_t damage);
void bench_die(void);
/* The form machine's events from the last of those five calls, as in "changed:human>wolf idle". */
const char *bench_events(void);

#endif
