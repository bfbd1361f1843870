/* A skill's sections on their way. One with no flight arrives in the tick of its release. */
#ifndef FS_COMBAT_FLIGHTS_H
#define FS_COMBAT_FLIGHTS_H

#include "world/world.h"

/* Adds a waiting flight for each section of the attack's skill. */
void fs_flights_prepare(fs_world *world, fs_attack *attack);
/* Releases the caster's present section. */
void fs_flights_release(fs_world *world, const fs_entity *caster);
/* Returns how many there were. */
int32_t fs_flights_drop_unreleased(fs_world *world, int32_t attack_id);
/* Moves them all. Those that arrive pick their targets, and queue their blows. */
void fs_flights_advance(fs_world *world);

/* The ticks that it takes if its goal stays put. */
int32_t fs_flight_ticks(const fs_world *world, const fs_flight_rules *rules,
                        const fs_flight *flight);

#endif
