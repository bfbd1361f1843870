/* The NPCs and matter of a map's spawn tables. */
#ifndef FS_INHABITANTS_POPULATION_H
#define FS_INHABITANTS_POPULATION_H

#include "world/world.h"

void fs_population_settle(fs_world *world);

#endif
