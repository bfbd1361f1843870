/* One tick of two worlds, and what differs in it. Presentation is not compared. */
#ifndef FS_REPLAY_CONTRAST_H
#define FS_REPLAY_CONTRAST_H

#include "output/json.h"
#include "record/replay.h"

typedef struct fs_contrast {
    const char *sides[2]; /* What to call them. They are keys in JSON. */
    const fs_world *worlds[2];
    fs_replay_tick ticks[2];
} fs_contrast;

/* The checksums are chained, so this stays true once the states have differed. */
bool fs_contrast_has_parted(const fs_contrast *contrast);
/* In the events, or in a field that some player may learn. */
bool fs_contrast_is_visible(const fs_contrast *contrast);

/* These give the commands, events and fields that differ, the first 16 of each. */
void fs_contrast_print(const fs_contrast *contrast, fs_compared compared, FILE *out);
json_t *fs_contrast_json(const fs_contrast *contrast, fs_compared compared);

#endif
