/* The built-in packs and a zone, each in a few revisions to reload between. All runs share them. */
#ifndef FS_SIMULATION_PACKS_H
#define FS_SIMULATION_PACKS_H

#include "record/revision.h"
#include "world/world.h"

enum { PACK_COUNT = 3, REVISION_COUNT = 3 };

void packs_load(void);
void packs_free(void);

const fs_pack *packs_at(size_t pack, size_t revision);
/* An empty world, from whose rules random commands take their names. */
const fs_world *packs_sample_world(size_t pack);
/* For fs_replay_def. */
const fs_revision *packs_find_revision(void *unused, fs_text hash);

#endif
