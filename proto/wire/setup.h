/* What follows a welcome and is the same for all of a room's clients. */
#ifndef FS_WIRE_SETUP_H
#define FS_WIRE_SETUP_H

#include "base/buffer.h"
#include "world/world.h"

enum { FS_PREDICTION_BYTES_MAX = 8 * 1024 * 1024 };

/* The frames made last, which the next join most often wants too. Zero-initialise it. */
typedef struct fs_setup {
    fs_buffer layouts;
    fs_label revision;
    fs_label map;
    fs_buffer rules;
    fs_buffer prediction;
} fs_setup;

void fs_setup_free(fs_setup *setup);

/* These give whole frames, which last until one is called for another world. All its worlds must
 * have one tick rate, and take their rules from revisions. */
fs_bytes fs_setup_layouts(fs_setup *setup);
fs_bytes fs_setup_rules(fs_setup *setup, const fs_world_def *world);
/* Empty if the rules are too large. */
fs_bytes fs_setup_prediction(fs_setup *setup, const fs_world_def *world);

/* How the field travels: "int", "bool", "name" or "text". */
const char *fs_setup_kind_of(const fs_field *field);

#endif
