/* Where an entity is in each clip that it plays, and the tracks that its model has for those. */
#ifndef FS_PRESENTATION_PLAYHEADS_H
#define FS_PRESENTATION_PLAYHEADS_H

#include "world/world.h"

/* Times are in 1/tick_hz ms of the clip at normal speed, so that a tick is a whole number. */
typedef struct fs_playhead {
    const fs_model_clip *clip;      /* NULL if the model does not list it. */
    const fs_flipbook_graph *graph; /* NULL if none is for it. */
    int64_t at;
    int64_t length;
    bool has_looped;
} fs_playhead;

/* For each kind of track, the first of these that has one decides. */
typedef struct fs_playheads {
    fs_playhead items[FS_CHANNEL_MAX + 1];
    size_t count;
} fs_playheads;

/* Finds the entity's clips in its model. It is needed after either has changed. */
void fs_playheads_attach(fs_world *world, const fs_entity *entity);
fs_playheads fs_playheads_of(const fs_world *world, const fs_entity *entity);

#endif
