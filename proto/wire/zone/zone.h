/* What each cell of a zone hears of a tick. Its frames are made once, whoever is sent them. */
#ifndef FS_ZONE_ZONE_H
#define FS_ZONE_ZONE_H

#include "wire/zone/items.h"

/* Frames in a zone's log. */
typedef struct fs_span {
    uint64_t offset;
    size_t size;
} fs_span;

/* A tick, as it is for all who begin it in one cell, end it in one, and omit the same. */
typedef struct fs_scene {
    fs_cell from;
    fs_cell to;
    fs_event_set omitted;
    fs_span rows;
    fs_span events; /* Empty if there are none. */
    size_t event_count;
    /* Its events start with these: the room's, and then the `from` cell's. */
    size_t everywhere_count;
    size_t first_local;
    size_t local_count;
} fs_scene;

typedef struct fs_zone {
    int32_t view_radius_mm;
    fs_cells cells;
    fs_items items;

    /* The frames that wait for someone's next write. */
    fs_buffer log;
    uint64_t log_start;
    uint64_t needed_from; /* Whoever still needs a frame lowers this to it, in every tick. */

    /* These last for one tick. */
    fs_buffer scenes;
    fs_chains scenes_by_cell;
    fs_buffer locals; /* For each scene, a uint32_t index of each of its own cell's events. */
    fs_buffer entering;
    fs_buffer scratch;
} fs_zone;

/* NULL if the world's map has no view radius. */
fs_zone *fs_zone_create(const fs_world *world);
void fs_zone_destroy(fs_zone *zone);

/* Call it after every step. The world and the events must stay as they are while the rest are used.
 */
void fs_zone_start_tick(fs_zone *zone, fs_stream *stream, const fs_world *world, fs_events events);

/* It lasts until the next call. */
const fs_scene *fs_zone_scene(fs_zone *zone, fs_cell from, fs_cell to, fs_event_set omitted);
/* How many of its events came before this one, which is of an entity in its `from` cell. */
size_t fs_zone_position_in(const fs_zone *zone, const fs_scene *scene, size_t event_index);

/* Appends a snapshot of what is seen from the cell. It may add to the stream's strings. */
void fs_zone_write_snapshot(fs_zone *zone, fs_cell centre, fs_viewer viewer, fs_buffer *out);

static inline uint64_t fs_zone_log_end(const fs_zone *zone)
{
    return zone->log_start + zone->log.size;
}

static inline fs_span fs_zone_logged_since(const fs_zone *zone, uint64_t offset)
{
    return (fs_span){offset, (size_t)(fs_zone_log_end(zone) - offset)};
}

#endif
