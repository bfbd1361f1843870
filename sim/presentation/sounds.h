/* Sounds. An empty name plays nothing, and a row of `sounds` stands for its path. */
#ifndef FS_PRESENTATION_SOUNDS_H
#define FS_PRESENTATION_SOUNDS_H

#include "world/world.h"

void fs_sounds_play(fs_world *world, int32_t entity, fs_text sound, int32_t delay_ms);
void fs_sounds_stop(fs_world *world, int32_t entity, fs_text sound);
/* Loops the sound in place of the loop `loop_id`, or 0. Gives the id of what loops now, or 0. */
int32_t fs_sounds_loop(fs_world *world, int32_t entity, int32_t loop_id, fs_text sound);
void fs_sounds_end_loops(fs_world *world, int32_t entity);
/* The swing and the blow of a normal attack, drawn from the lists for the entity's weapon. */
void fs_sounds_swing(fs_world *world, const fs_entity *entity, int32_t blend_ms);

#endif
