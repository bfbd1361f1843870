#include "wire/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static size_t size_of(const fs_kept_tick *kept)
{
    return sizeof *kept + kept->private_count * sizeof(fs_private_event) +
           kept->shared_count * sizeof(fs_shared_event) + kept->shared_size + kept->private_size;
}

static void forget_oldest(fs_history *history)
{
    fs_kept_tick *kept = history->oldest;
    history->oldest = kept->newer;
    *(kept->newer ? &kept->newer->older : &history->newest) = NULL;
    history->bytes -= size_of(kept);
    history->whole_from_tick = kept->tick + 1;
    free(kept);
}

void fs_history_free(fs_history *history)
{
    fs_history_trim(history, 0, 0);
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
    const fs_kept_tick head = {.older = history->newest,
                               .tick = tick,
                               .shared_count = (uint32_t)events->shared_count,
                               .shared_size = (uint32_t)events->shared_bytes.size,
                               .private_count = (uint32_t)events->private_count,
                               .private_size = (uint32_t)events->private_bytes.size};
    fs_kept_tick *kept = fs_alloc(size_of(&head));
    *kept = head;
    fs_encoded_tick parts = fs_history_events_of(kept);
    fill(parts.private_events, events->private_events,
         parts.private_count * sizeof(fs_private_event));
    fill(parts.shared, events->shared, parts.shared_count * sizeof(fs_shared_event));
    fill(parts.shared_bytes.data, events->shared_bytes.data, parts.shared_bytes.size);
    fill(parts.private_bytes.data, events->private_bytes.data, parts.private_bytes.size);

    *(history->newest ? &history->newest->newer : &history->oldest) = kept;
    history->newest = kept;
    history->bytes += size_of(kept);
}

void fs_history_trim(fs_history *history, int32_t first_tick, size_t bytes_max)
{
    while (history->oldest && (history->oldest->tick < first_tick || history->bytes > bytes_max))
        forget_oldest(history);
}

const fs_kept_tick *fs_history_after(const fs_history *history, int32_t tick)
{
    const fs_kept_tick *found = NULL;
    for (const fs_kept_tick *kept = history->newest; kept && kept->tick > tick; kept = kept->older)
        found = kept;
    return found;
}

fs_encoded_tick fs_history_events_of(const fs_kept_tick *kept)
{
    const fs_shared_event *shared = (const void *)(kept->private_events + kept->private_count);
    const uint8_t *bytes = (const void *)(shared + kept->shared_count);
    return (fs_encoded_tick){.shared = shared,
                             .shared_count = kept->shared_count,
                             .shared_bytes = {bytes, kept->shared_size},
                             .private_events = kept->private_events,
                             .private_count = kept->private_count,
                             .private_bytes = {bytes + kept->shared_size, kept->private_size}};
}
