/* The crew of cores under test, through each of its lives, and the clocks that it is given. */
#ifndef FS_SIMULATION_SERVER_H
#define FS_SIMULATION_SERVER_H

#include "core/core.h"

void server_begin(void);
/* One turn of each loop that is not busy. */
void server_step(void);
/* When it next needs a turn, whatever its clients do. */
uint64_t server_deadline_ns(void);

bool server_is_up(void); /* And not stopping. */
bool server_is_down(void);
bool server_is_leaving(void); /* It is draining, stopping or down. */
/* The end of the last trouble that can make ticks late, or 0. */
uint64_t server_strained_until_ns(void);
/* It counts from 1, and rises with each start. */
int server_life(void);
/* The time that ticks of every core have covered, in all its lives. A stall adds nothing. */
uint64_t server_played_ns(void);

/* The rest are for a server that is up. */
bool server_is_empty(void);
/* NULL if no core has that room. */
fs_core *server_core_with(const char *room);

/* These three start another after `down_ns`. */
void server_crash(uint64_t down_ns);
void server_stop(uint64_t down_ns);
void server_drain(int32_t seconds, uint64_t down_ns);
void server_offer_pack(size_t pack, size_t revision);
/* These two strike one core, or all. In the second, each tick takes longer than it may. */
void server_stall(uint64_t for_ns);
void server_overload(uint64_t for_ns);
void server_jump_clocks(uint64_t monotonic_ns, int64_t unix_ms);

#endif
