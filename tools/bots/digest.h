/* A run of events, boiled down to a fixed size. Two digests show whether their runs were the same,
 * and if not, about when they parted. */
#ifndef FS_BOTS_DIGEST_H
#define FS_BOTS_DIGEST_H

#include "client/event_view.h"

enum { FS_DIGEST_MARKS_MAX = 64 };

typedef struct fs_digest {
    int32_t first_tick;
    int32_t last_tick;
    uint64_t event_count;
    uint64_t hash;
    /* The hash after each span of ticks. When the marks run out, spans become twice as long. */
    int64_t span_ticks;
    size_t mark_count;
    uint64_t marks[FS_DIGEST_MARKS_MAX];
} fs_digest;

typedef struct fs_tick_range {
    int32_t first;
    int32_t last;
} fs_tick_range;

/* Of its tick, type, entity and every field. */
uint64_t fs_digest_hash_of(const fs_client_event *event);

fs_digest fs_digest_starting_at(int32_t first_tick);
/* Makes it cover the ticks up to this one, with or without events. */
void fs_digest_reach(fs_digest *digest, int32_t tick);
void fs_digest_add(fs_digest *digest, int32_t tick, uint64_t event_hash);

/* For two that cover the same ticks. If they differ, the first difference is in `range`. */
bool fs_digests_agree(const fs_digest *a, const fs_digest *b, fs_tick_range *range);

#endif
