#include "wire/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { SPARE_BYTES_MIN = 512 };

static size_t size_of(const fs_kept_tick *kept)
{
    const size_t alignment = _Alignof(fs_kept_tick);
    size_t size = sizeof *kept + kept->private_count * sizeof(fs_private_event) +
                  kept->shared_count * sizeof(fs_shared_event) + kept->shared_size +
                  kept->private_size;
    return (size + alignment - 1) / alignment * alignment;
}

static fs_kept_tick *kept_at(const fs_history *history, size_t offset)
{
    return (void *)(history->memory + history->oldest + offset);
}

void fs_history_free(fs_history *history)
{
    free(history->memory);
    *history = (fs_history){0};
}

/* It is most of what a client costs in memory, so it keeps only an eighth or so to spare. */
static void make_room(fs_history *history, size_t size)
{
    if (history->oldest + history->bytes + size <= history->capacity)
        return;
    if (history->bytes > 0)
        memmove(history->memory, kept_at(history, 0), history->bytes);
    history->oldest = 0;
    size_t needed = history->bytes + size;
    size_t spare = needed / 8 + SPARE_BYTES_MIN;
    if (history->capacity >= needed + spare / 2 && history->capacity <= needed + 8 * spare)
        return;
    history->capacity = needed + spare;
    uint8_t *moved = realloc(history->memory, history->capacity);
    if (!moved)
        abort();
    history->memory = moved;
}

static void fill(const void *part, const void *from, size_t size)
{
    if (size > 0)
        memcpy((void *)part, from, size);
}

void fs_history_add(fs_history *history, int32_t tick, const fs_encoded_tick *events)
{
    if (events->shared_count + events->private_count == 0)
        return;
    const fs_kept_tick head = {.older_size = (uint32_t)history->newest_size,
                               .tick = tick,
                               .shared_count = (uint32_t)events->shared_count,
                               .shared_size = (uint32_t)events->shared_bytes.size,
                               .frame_header_size = (uint32_t)events->frame_header_size,
                               .private_count = (uint32_t)events->private_count,
                               .private_size = (uint32_t)events->private_bytes.size};
    history->newest_size = size_of(&head);
    make_room(history, history->newest_size);
    fs_kept_tick *kept = kept_at(history, history->bytes);
    history->bytes += history->newest_size;
    *kept = head;
    fs_encoded_tick parts = fs_history_events_of(kept);
    fill(parts.private_events, events->private_events,
         parts.private_count * sizeof(fs_private_event));
    fill(parts.shared, events->shared, parts.shared_count * sizeof(fs_shared_event));
    fill(parts.shared_bytes.data, events->shared_bytes.data, parts.shared_bytes.size);
    fill(parts.private_bytes.data, events->private_bytes.data, parts.private_bytes.size);
}

void fs_history_trim(fs_history *history, int32_t first_tick, size_t bytes_max)
{
    while (history->bytes > 0) {
        const fs_kept_tick *kept = kept_at(history, 0);
        if (kept->tick >= first_tick && history->bytes <= bytes_max)
            return;
        history->whole_from_tick = kept->tick + 1;
        history->oldest += size_of(kept);
        history->bytes -= size_of(kept);
    }
}

const fs_kept_tick *fs_history_after(const fs_history *history, int32_t tick)
{
    const fs_kept_tick *found = NULL;
    for (size_t end = history->bytes, size = history->newest_size; end > 0;) {
        const fs_kept_tick *kept = kept_at(history, end - size);
        if (kept->tick <= tick)
            break;
        found = kept;
        /* So that the usual call, for one tick, reads nothing older. */
        if (kept->tick == tick + 1)
            break;
        end -= size;
        size = kept->older_size;
    }
    return found;
}

const fs_kept_tick *fs_history_next(const fs_history *history, const fs_kept_tick *kept)
{
    const fs_kept_tick *next = (const void *)((const uint8_t *)kept + size_of(kept));
    return next == kept_at(history, history->bytes) ? NULL : next;
}
