/* One client's view of a zone, and the ticks that wait for its next write. */
#ifndef FS_ZONE_VIEW_H
#define FS_ZONE_VIEW_H

#include "wire/tick_frames.h"
#include "wire/zone/zone.h"

typedef struct fs_view {
    fs_cell cell;
    int32_t followed; /* An entity, or 0. */
    size_t hint;
    fs_buffer unsent; /* For each tick with something for it, where its frames are in the log. */

    /* A spectator's latest `watch`, until it takes effect. */
    bool has_wish;
    int32_t wished_entity;
    fs_point wished_point;
    int32_t next_wish_tick;
} fs_view;

/* It starts at the viewer's entity, or with none at the first spawn point. */
fs_view *fs_view_create(const fs_zone *zone, fs_viewer viewer);
void fs_view_destroy(fs_view *view);

/* For an entity of 0, it looks at the point. */
void fs_view_wish(fs_view *view, int32_t entity, fs_point point);

/* Call it once in each later tick. True if anything but presentation happened to its own entity. */
bool fs_view_take_tick(fs_view *view, fs_zone *zone, fs_viewer viewer);
/* Appends the ticks that it has taken since the last call. */
void fs_view_write(fs_view *view, fs_zone *zone, const fs_tick_run *run, fs_buffer *out);

#endif
