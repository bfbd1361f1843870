/* The rules that a predictor runs under. */
#ifndef FS_PREDICTOR_RULEBOOK_H
#define FS_PREDICTOR_RULEBOOK_H

#include "base/buffer.h"
#include "world/world.h"

typedef struct fs_rulebook {
    fs_rules rules;
    fs_world_def def;
    fs_arena arena;
} fs_rulebook;

/* From the joined parts of `prediction`. NULL if they are unsound, or of a newer rules version. */
fs_rulebook *fs_rulebook_load(fs_bytes bytes);
void fs_rulebook_destroy(fs_rulebook *rulebook);

#endif
