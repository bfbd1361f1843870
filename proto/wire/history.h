/* A room's recent ticks, already encoded: those that wait for the next write, and those that a
 * dropped client may have missed. */
#ifndef FS_WIRE_HISTORY_H
#define FS_WIRE_HISTORY_H

#include "base/buffer.h"

typedef struct fs_shared_event {
    uint16_t size;
    uint16_t type;
} fs_shared_event;

/* Its encoding has no array header, because its position goes first, and that depends on what the
 * client leaves out. */
typedef struct fs_private_event {
    int32_t owner;     /* 0 if only directors are told. */
    uint32_t position; /* How many shared events come before it. */
    uint16_t size;
    uint16_t value_count;
} fs_private_event;

/* The events of each audience, and their encodings back to back. */
typedef struct fs_encoded_tick {
    const fs_shared_event *shared;
    size_t shared_count;
    fs_bytes shared_bytes;
    /* If they fit in one frame, its header comes before them in those bytes. Otherwise 0. */
    size_t frame_header_size;
    const fs_private_event *private_events;
    size_t private_count;
    fs_bytes private_bytes;
} fs_encoded_tick;

typedef struct fs_kept_tick {
    uint32_t older_size; /* Of the one before it. */
    int32_t tick;
    uint32_t shared_count;
    uint32_t shared_size;
    uint32_t frame_header_size;
    uint32_t private_count;
    uint32_t private_size;
    fs_private_event private_events[]; /* The rest follows them. */
} fs_kept_tick;

/* Zero-initialise it. */
typedef struct fs_history {
    uint8_t *memory; /* It has the ticks back to back, in `bytes` from `oldest` on. */
    size_t capacity;
    size_t oldest;
    size_t bytes;
    size_t newest_size;
    int32_t whole_from_tick; /* Nothing has been forgotten of it, or of later ones. */
} fs_history;

void fs_history_free(fs_history *history);

/* A tick with no events takes no room. */
void fs_history_add(fs_history *history, int32_t tick, const fs_encoded_tick *events);
/* Forgets the ticks before `first_tick`, and as many more as it takes to fit in `bytes_max`. */
void fs_history_trim(fs_history *history, int32_t first_tick, size_t bytes_max);

/* The oldest one after that tick, or NULL. It lasts until the history changes. */
const fs_kept_tick *fs_history_after(const fs_history *history, int32_t tick);
/* NULL after the newest. */
const fs_kept_tick *fs_history_next(const fs_history *history, const fs_kept_tick *kept);

static inline fs_encoded_tick fs_history_events_of(const fs_kept_tick *kept)
{
    const fs_shared_event *shared = (const void *)(kept->private_events + kept->private_count);
    const uint8_t *bytes = (const void *)(shared + kept->shared_count);
    return (fs_encoded_tick){.shared = shared,
                             .shared_count = kept->shared_count,
                             .shared_bytes = {bytes, kept->shared_size},
                             .frame_header_size = kept->frame_header_size,
                             .private_events = kept->private_events,
                             .private_count = kept->private_count,
                             .private_bytes = {bytes + kept->shared_size, kept->private_size}};
}

#endif
